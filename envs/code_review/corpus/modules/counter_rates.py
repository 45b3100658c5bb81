"""Turn scraped counters into rates

A sample is a (second, value) pair, and samples come in strictly increasing order of time. Counters only go
up, so a drop means that the process restarted and counted up again from 0.
"""

from collections.abc import Iterator
from itertools import pairwise

Sample = tuple[int, int]


def _gain(before: int, after: int) -> int:
    """Return what was counted between two consecutive values: their difference, or `after` on a drop."""
    return after if after < before else after - before


def step_rates(samples: list[Sample], stale_after: int = 60) -> Iterator[tuple[int, float]]:
    """For each two consecutive samples, yield the later time and the gain per second, rounded to 2 decimals.

    Skip pairs that are more than `stale_after` seconds (default 60) apart.
    """
    for earlier, later in pairwise(samples):
        interval = later[0] - earlier[0]
        if interval > stale_after:
            continue
        yield later[0], round(_gain(earlier[1], later[1]) / interval, 2)


def per_minute(samples: list[Sample], now: int, lookback: int = 120) -> float | None:
    """Return the total gain per minute between the first and last sample in view, rounded to 1 decimal.

    In view are samples up to and including `now` and less than `lookback` seconds (default 120) old.
    Return None if there are fewer than two.
    """
    visible = [sample for sample in samples if now - lookback < sample[0] <= now]
    if len(visible) < 2:
        return None
    increase = sum(_gain(earlier[1], later[1]) for earlier, later in pairwise(visible))
    return round(increase * 60 / (visible[-1][0] - visible[0][0]), 1)


def gains_by_bin(samples: list[Sample], width: int = 60) -> dict[int, int]:
    """Total the gains in bins of `width` seconds (default 60), keyed by start: a multiple of `width`.

    A gain belongs to the bin of its later sample, and bins that gained nothing are left out.
    Raise ValueError unless `width` is positive.
    """
    if width <= 0:
        raise ValueError("width must be positive")
    totals: dict[int, int] = {}
    for (_, before), (second, after) in pairwise(samples):
        gained = _gain(before, after)
        if gained == 0:
            continue
        edge = second // width * width
        totals[edge] = totals.get(edge, 0) + gained
    return totals
