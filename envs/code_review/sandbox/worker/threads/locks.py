"""`threading`'s locks, semaphores and conditions, for the scheduler."""

from collections.abc import Callable
from typing import TypeVar

from .. import repeatable
from .scheduler import current_line, current_thread_number, pause, thread_name, wait_until

T = TypeVar("T")


class Lock:
    def __init__(self) -> None:
        self._holder: int | None = None
        self._taken_on = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not blocking and timeout != -1:
            raise ValueError("can't specify a timeout for a non-blocking call")
        limit = 0 if not blocking else None if timeout == -1 else timeout
        if not wait_until(lambda: self._holder is None, limit, self._describe):
            return False
        self._holder, self._taken_on = current_thread_number(), current_line()
        return True

    def release(self) -> None:
        if self._holder is None:
            raise RuntimeError("release unlocked lock")
        self._holder = None
        pause()

    def locked(self) -> bool:
        return self._holder is not None

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _describe(self) -> str:
        return f"the lock that {thread_name(self._holder or 0)} took on line {self._taken_on}"

    def _is_owned(self) -> bool:
        return self.locked()  # A plain lock has no owner, so Python's Condition can tell no more.


class RLock(Lock):
    _depth = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not self._is_owned() and not super().acquire(blocking, timeout):
            return False
        self._depth += 1
        return True

    def release(self) -> None:
        if not self._is_owned():
            raise RuntimeError("cannot release un-acquired lock")
        self._depth -= 1
        if not self._depth:
            super().release()

    def _is_owned(self) -> bool:
        return self._holder == current_thread_number()


class Semaphore:
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = self._initial_value = value

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        taken = wait_until(lambda: self._value, timeout if blocking else 0, lambda: "a semaphore")
        self._value -= taken
        return taken

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        self._value += n
        pause()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    def release(self, n: int = 1) -> None:
        if self._value + n > self._initial_value:
            raise ValueError("Semaphore released too many times")
        super().release(n)


class Condition:
    def __init__(self, lock: Lock | None = None) -> None:
        self._lock = RLock() if lock is None else lock
        self._waiters: list[int] = []
        self.acquire, self.release = self._lock.acquire, self._lock.release

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def wait(self, timeout: float | None = None) -> bool:
        self._require_lock()
        me, depth = current_thread_number(), getattr(self._lock, "_depth", 1)
        self._waiters.append(me)
        for _ in range(depth):
            self.release()
        notified = wait_until(lambda: me not in self._waiters, timeout, lambda: "a notify")
        for _ in range(depth):
            self.acquire()
        if me in self._waiters:
            self._waiters.remove(me)
        return notified

    def wait_for(self, predicate: Callable[[], T], timeout: float | None = None) -> T:
        started = repeatable.clock.elapsed
        while not (result := predicate()):
            waited = (repeatable.clock.elapsed - started) / repeatable.SECOND
            if not self.wait(None if timeout is None else timeout - waited):
                return predicate()
        return result

    def notify(self, n: int = 1) -> None:
        self._require_lock()
        del self._waiters[:n]

    def notify_all(self) -> None:
        self.notify(len(self._waiters))

    notifyAll = notify_all

    def _require_lock(self) -> None:
        if not self._lock._is_owned():
            raise RuntimeError("the condition's lock is not held")
