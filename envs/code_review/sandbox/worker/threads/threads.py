"""`threading`'s threads and their local data, for the scheduler."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .scheduler import Scheduler, current_thread_number, pause, thread_name, wait_until
from .signals import Event


class Thread:
    def __init__(
        self,
        group: None = None,
        target: Callable[..., object] | None = None,
        name: str | None = None,
        args: Iterable[object] = (),
        kwargs: Mapping[str, object] | None = None,
        *,
        daemon: bool | None = None,
    ) -> None:
        self.name = name or "Thread"
        self.daemon = bool(daemon)
        self.ident: int | None = None
        self._target, self._args, self._kwargs = target, args, kwargs or {}

    def run(self) -> None:
        if self._target:
            self._target(*self._args, **self._kwargs)

    def start(self) -> None:
        if self.ident is not None:
            raise RuntimeError("threads can only be started once")
        number = Scheduler.active.spawn(self.run)
        self.ident = number + 1
        Scheduler.active.handles[number] = self
        pause()

    def is_alive(self) -> bool:
        return self.ident is not None and self.ident - 1 in Scheduler.active.alive

    def join(self, timeout: float | None = None) -> None:
        if self.ident is None or self.ident == get_ident():
            raise RuntimeError("cannot join the current thread, or one that has not started")
        number = self.ident - 1
        wait_until(
            lambda: number not in Scheduler.active.alive, timeout, lambda: f"{thread_name(number)} to end"
        )


class Timer(Thread):
    def __init__(
        self,
        interval: float,
        function: Callable[..., object],
        args: Iterable[object] | None = None,
        kwargs: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(target=function, args=args or (), kwargs=kwargs)
        self.interval = interval
        self.finished = Event()

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            super().run()
        self.finished.set()


class local:
    """Each thread sees its own attributes. As in Python, a subclass's `__init__` runs once in each."""

    __slots__ = ("__dict__", "_arguments", "_by_thread")

    def __new__(cls, *args: object, **kwargs: object) -> "local":
        self = super().__new__(cls)
        object.__setattr__(self, "_arguments", (args, kwargs))
        object.__setattr__(self, "_by_thread", {get_ident(): {}})
        return self

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(_as_seen_by_this_thread(self), name)

    def __setattr__(self, name: str, value: object) -> None:
        object.__setattr__(_as_seen_by_this_thread(self), name, value)

    def __delattr__(self, name: str) -> None:
        object.__delattr__(_as_seen_by_this_thread(self), name)


def _as_seen_by_this_thread(data: local) -> local:
    by_thread = object.__getattribute__(data, "_by_thread")
    if get_ident() not in by_thread:
        by_thread[get_ident()] = {}
        args, kwargs = object.__getattribute__(data, "_arguments")
        type(data).__init__(data, *args, **kwargs)
    object.__setattr__(data, "__dict__", by_thread[get_ident()])
    return data


def get_ident() -> int:
    return current_thread_number() + 1  # Python's are never 0.


def current_thread() -> Thread:
    number, handles = current_thread_number(), Scheduler.active.handles
    if number not in handles:
        handles[number] = Thread(name=thread_name(number))
        handles[number].ident = get_ident()
    thread: Thread = handles[number]
    return thread
