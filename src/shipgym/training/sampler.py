"""Chooses each group's problem, so that training stays on the rungs where the model has most to learn."""

from collections import deque
from collections.abc import Sequence
from itertools import count
from random import Random
from statistics import fmean

from shipgym.core.rungs import Rung
from shipgym.errors import UsageError

WINDOW = 24
"""The latest groups of a rung, by which it is judged."""
MASTERED = 0.7
LEAST_WEIGHT = 0.05
"""So that a rung that has gone quiet is still looked at now and then."""


class RungSampler:
    """Give it each environment's rungs easiest first. Without `adaptive`, all are drawn evenly.

    A rung's weight is the share of its groups whose scores differ, since only those give a gradient. But
    guesses differ too, so a rung opens only once the one below it is mastered.
    """

    def __init__(self, rungs: Sequence[Rung], adaptive: bool = True, first_seed: int = 0) -> None:
        if not rungs:
            raise UsageError("A sampler needs at least one rung.")
        self._groups: dict[Rung, deque[Sequence[float]]] = {rung: deque(maxlen=WINDOW) for rung in rungs}
        self._above: dict[Rung, Rung] = {}
        lowest: dict[str, Rung] = {}
        for rung in reversed(self._groups):
            self._above[rung], lowest[rung.env] = lowest.get(rung.env, rung), rung
        self._open = set(lowest.values() if adaptive else rungs)
        self._adaptive, self._rng, self._seeds = adaptive, Random(first_seed), count(first_seed)

    @property
    def weights(self) -> dict[Rung, float]:
        weights = {rung: self._weight(rung) if rung in self._open else 0.0 for rung in self._groups}
        return {rung: weight / sum(weights.values()) for rung, weight in weights.items()}

    def draw(self) -> tuple[Rung, int]:
        """A rung and a seed, for all the rollouts of one group."""
        [rung] = self._rng.choices(list(self._groups), list(self.weights.values()))
        return rung, next(self._seeds)

    def record(self, rung: Rung, scores: Sequence[float | None]) -> None:
        """One group's scores. Those of an outage are None."""
        groups = self._groups[rung]
        if known := [score for score in scores if score is not None]:
            groups.append(known)
        if len(groups) == WINDOW and fmean(map(fmean, groups)) >= MASTERED:
            self._open.add(self._above[rung])

    def _weight(self, rung: Rung) -> float:
        if not self._adaptive or not (groups := self._groups[rung]):
            return 1.0
        return max(LEAST_WEIGHT, fmean(min(scores) < max(scores) for scores in groups))
