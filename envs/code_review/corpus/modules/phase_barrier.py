"""Sum the workers' gradients at the end of each training step.

Each of a fixed number of threads contributes once a step, and waits for the others. The reducer is used again
for the next step, which a quick worker may begin before a slow one has woken.
"""

import threading


class Reducer:
    """For exactly `parties` threads."""

    def __init__(self, parties: int) -> None:
        self._parties = parties
        self._turn = threading.Condition(threading.Lock())
        self._arrived = 0
        self._partial = 0
        self._sums: list[int] = []

    def contribute(self, gradient: int) -> int:
        """Add `gradient` to this step, wait for all parties, and return the step's sum."""
        with self._turn:
            step = len(self._sums)
            self._partial += gradient
            self._arrived += 1
            if self._arrived == self._parties:
                self._sums.append(self._partial)
                self._partial = 0
                self._arrived = 0
                self._turn.notify_all()
            while len(self._sums) == step:
                self._turn.wait()
            return self._sums[step]

    def sum_of(self, step: int) -> int:
        """Wait until the step, counted from 0, is complete, and return its sum. Any thread may ask."""
        with self._turn:
            while len(self._sums) <= step:
                self._turn.wait()
            return self._sums[step]

    def steps_done(self) -> int:
        """Return the number of complete steps."""
        with self._turn:
            return len(self._sums)
