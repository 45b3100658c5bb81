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

    isSet = is_set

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
        self._arrived = 0
        self.broken = False
        self._action = action
        self._timeout = timeout
        self._round = 0
        self._rounds_reset: set[int] = set()

    @property
    def n_waiting(self) -> int:
        return 0 if self.broken else self._arrived

    def wait(self, timeout: float | None = None) -> int:
        pause()
        wait_until(lambda: self.broken or self._arrived < self.parties, None, lambda: "a barrier")
        place, this_round = self._arrived, self._round
        self._arrived += 1
        if self._arrived == self.parties and not self.broken:
            self._open()
        limit = self._timeout if timeout is None else timeout
        wait_until(lambda: self.broken or self._round > this_round, limit, lambda: "a barrier")
        if self._round == this_round:
            self.broken = True
        if self._round == this_round or this_round in self._rounds_reset:
            raise BrokenBarrierError
        return place

    def reset(self) -> None:
        self._rounds_reset.add(self._round)
        self._round += 1
        self._arrived, self.broken = 0, False
        pause()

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
        self._arrived = 0
        self._round += 1
