"""`threading`'s events and barriers, for the scheduler."""

from collections.abc import Callable
from threading import BrokenBarrierError

from .scheduler import pause, wait_until


class Event:
    def __init__(self) -> None:
        self._flag = False
        self._times_set = 0

    def is_set(self) -> bool:
        return self._flag

    def set(self) -> None:
        self._flag = True
        self._times_set += 1
        pause()

    def clear(self) -> None:
        self._flag = False
        pause()

    def wait(self, timeout: float | None = None) -> bool:
        before = self._times_set  # A waiter wakes even if the event is cleared before it runs.
        return self._flag or wait_until(lambda: self._times_set > before, timeout, lambda: "an event")


class Barrier:
    def __init__(
        self, parties: int, action: Callable[[], object] | None = None, timeout: float | None = None
    ) -> None:
        self.parties = parties
        self.n_waiting = 0
        self.broken = False
        self._action = action
        self._timeout = timeout
        self._round = 0

    def wait(self, timeout: float | None = None) -> int:
        pause()
        wait_until(lambda: self.broken or self.n_waiting < self.parties, None, lambda: "a barrier")
        place, this_round = self.n_waiting, self._round
        self.n_waiting += 1
        if self.n_waiting == self.parties and not self.broken:
            self._open()
        limit = self._timeout if timeout is None else timeout
        wait_until(lambda: self.broken or self._round > this_round, limit, lambda: "a barrier")
        if self._round == this_round:
            self.broken = True
            raise BrokenBarrierError
        return place

    def abort(self) -> None:
        self.broken = True
        pause()

    def _open(self) -> None:
        try:
            if self._action:
                self._action()
        except BaseException:
            self.broken = True
            raise
        self.n_waiting = 0
        self._round += 1
