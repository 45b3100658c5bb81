"""When a series left its level, by least squares."""

from collections.abc import Sequence
from statistics import correlation
from typing import NamedTuple

from log_triage.outages.policies.console import Row


class Onset(NamedTuple):
    minute: int
    creeps: bool
    """Whether a ramp fits it better than a step."""


def onset(series: Sequence[Row], until: int) -> Onset:
    minutes = [row.minute for row in series if row.minute <= until]
    values = [row.value for row in series if row.minute <= until]
    if len(set(values)) < 2:
        return Onset(until, False)

    def fit(guess: Onset) -> float:
        shape = [
            (minute >= guess.minute) * (minute - guess.minute + 5 if guess.creeps else 1)
            for minute in minutes
        ]
        return correlation(shape, values)

    return max((Onset(minute, creeps) for minute in minutes[1:] for creeps in (False, True)), key=fit)
