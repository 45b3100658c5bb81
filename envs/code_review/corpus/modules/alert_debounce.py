"""Debounce threshold alerts

A single spike no longer pages anyone, and a value that hovers near the threshold no longer flaps.
Samples are (time, value) pairs in increasing order of time, and times are in seconds.
"""

from collections.abc import Iterator
from typing import NamedTuple


class Episode(NamedTuple):
    """When an alert fired, and when it cleared (None if it is still firing)."""

    fired: int
    cleared: int | None


def episodes(
    samples: list[tuple[int, int]], threshold: int, hold: int = 20, margin: int = 5
) -> Iterator[Episode]:
    """Yield the alert's episodes in order.

    It fires at a sample at least `hold` seconds (default 20) after the first of an unbroken run of values
    strictly above `threshold`. It clears at the next value that is `margin` (default 5) or more below
    `threshold`, and then needs a new run to fire again.
    """
    breach_began: int | None = None
    firing_since: int | None = None
    for moment, value in samples:
        if firing_since is not None:
            if value <= threshold - margin:
                yield Episode(firing_since, moment)
                firing_since = None
                breach_began = None
            continue
        if value <= threshold:
            breach_began = None
            continue
        if breach_began is None:
            breach_began = moment
        if moment - breach_began >= hold:
            firing_since = moment
    if firing_since is not None:
        yield Episode(firing_since, None)


def reminders(episode: Episode, now: int, every: int = 60) -> list[int]:
    """List the times of the reminders sent up to and including `now`, at most the first 4.

    They go out at positive multiples of `every` seconds (default 60) after the alert fired, strictly before
    it cleared. An `every` of 0 turns them off.
    """
    if every == 0:
        return []
    cutoff = now + 1 if episode.cleared is None else min(now + 1, episode.cleared)
    return list(range(episode.fired + every, cutoff, every))[:4]


def firing_percent(history: list[Episode], now: int) -> float:
    """Return the percentage of the time from 0 to `now` spent firing, rounded to 1 decimal; 0.0 at time 0.

    The episodes lie within that time and do not overlap. One that has not cleared lasts until `now`.
    """
    if now == 0:
        return 0.0
    noisy = sum((now if episode.cleared is None else episode.cleared) - episode.fired for episode in history)
    return round(100 * noisy / now, 1)
