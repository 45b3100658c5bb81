"""Moves a session up and down a ladder of tasks by its recent scores."""

from collections import deque
from collections.abc import Sequence
from statistics import fmean

WINDOW = 5
FAILURE_THRESHOLD = 0.3


class Curriculum:
    def __init__(self, ladder: Sequence[str], start: str | None) -> None:
        self.start = start
        self._ladder = ladder
        self._rung = 0 if start is None else ladder.index(start)
        self._scores: deque[float] = deque(maxlen=WINDOW)

    @property
    def task_name(self) -> str:
        return self._ladder[self._rung]

    def record(self, score: float, success_threshold: float) -> None:
        self._scores.append(score)
        if len(self._scores) < WINDOW:
            return
        mean = fmean(self._scores)
        move = 1 if mean > success_threshold else -1 if mean < FAILURE_THRESHOLD else 0
        if move and 0 <= self._rung + move < len(self._ladder):
            self._rung += move
            self._scores.clear()
