"""Finds where on a ladder a policy has something to learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from shipgym.rollouts.summary import Summary

MASTERED = 0.8
OUT_OF_REACH = 0.2
NOISE = 0.1
HOPELESS_RUNGS_IN_A_ROW = 2
"""More than one, since no ladder is in order for every policy."""


@dataclass(frozen=True)
class Measured:
    task_name: str
    level: int | None
    mean_score: float
    interval: tuple[float, float] | None
    chance: float | None
    varied: float
    """The share of seeds whose samples scored differently, and so would give GRPO a gradient."""
    episodes: int
    invalid_share: float | None
    out_of_context: int

    @classmethod
    def of(cls, summary: Summary, level: int | None, chance: float | None) -> Self:
        scores = summary.mean_score or 0.0, summary.interval, chance, summary.varied or 0.0
        return cls(
            summary.task_name, level, *scores, summary.episodes, summary.invalid_share, summary.out_of_context
        )

    @property
    def is_hopeless(self) -> bool:
        return self.mean_score <= (self.chance or 0) + NOISE


def should_stop(climbed: Sequence[Measured]) -> bool:
    latest = climbed[-HOPELESS_RUNGS_IN_A_ROW:]
    return sum(rung.is_hopeless for rung in latest) == HOPELESS_RUNGS_IN_A_ROW


def recommend(climbed: Sequence[Measured]) -> Measured:
    """The lowest rung that is not mastered, unless it is out of reach and the one below varies more."""
    at = next((at for at, rung in enumerate(climbed) if rung.mean_score <= MASTERED), len(climbed) - 1)
    if at and climbed[at].mean_score < OUT_OF_REACH and climbed[at - 1].varied > climbed[at].varied:
        return climbed[at - 1]
    # A middling score teaches nothing if each seed always succeeds or always fails.
    teaching = (
        rung for rung in climbed[at + 1 :] if rung.varied and OUT_OF_REACH <= rung.mean_score <= MASTERED
    )
    return climbed[at] if climbed[at].varied else next(teaching, climbed[at])
