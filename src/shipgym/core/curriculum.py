"""Moves a session up and down a ladder of tasks, or of levels, by its recent scores."""

from collections import deque
from collections.abc import Sequence
from itertools import product
from statistics import fmean

WINDOW = 5
FAILURE_THRESHOLD = 0.3


class Curriculum:
    def __init__(
        self,
        ladder: Sequence[str],
        start: str | None,
        levels: Sequence[int | None] = (None,),
        level: int | None = None,
    ) -> None:
        self.start = start
        self._ladder = list(product(ladder, levels))
        self._rung = 0 if start is None else self._ladder.index((start, level))
        self._scores: deque[float] = deque(maxlen=WINDOW)

    @property
    def rung(self) -> tuple[str, int | None]:
        return self._ladder[self._rung]

    @property
    def task_name(self) -> str:
        return self.rung[0]

    def record(self, score: float, success_threshold: float) -> None:
        self._scores.append(score)
        if len(self._scores) < WINDOW:
            return
        mean = fmean(self._scores)
        move = 1 if mean > success_threshold else -1 if mean < FAILURE_THRESHOLD else 0
        if move and 0 <= self._rung + move < len(self._ladder):
            self._rung += move
            self._scores.clear()
