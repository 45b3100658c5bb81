"""`threading`'s threads and their local data, for the scheduler."""

from collections.abc import Callable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

from .scheduler import MAIN, Abandoned, Scheduler, current_thread_number, pause, thread_name, wait_until
from .signals import Event

module = SimpleNamespace(excepthook=lambda args: None)
"""What the code imports as `threading`. The library fills it in, and the code may replace the hook."""


class ExceptHookArgs(NamedTuple):
    exc_type: type[BaseException]
    exc_value: BaseException
    exc_traceback: None
    thread: "Thread"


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
        Scheduler.active.threads_named += not name
        self.name = name or f"Thread-{Scheduler.active.threads_named}"
        creator = Scheduler.active.handles.get(current_thread_number())
        self.daemon: bool = bool(creator and creator.daemon) if daemon is None else bool(daemon)
        self.ident: int | None = None
        self._target, self._args, self._kwargs = target, args, kwargs or {}

    def run(self) -> None:
        if self._target:
            self._target(*self._args, **self._kwargs)

    def start(self) -> None:
        if self.ident is not None:
            raise RuntimeError("threads can only be started once")
        number = Scheduler.active.spawn(self._run_and_report)
        self.ident = number + 1
        Scheduler.active.handles[number] = self
        pause()

    def _run_and_report(self) -> None:
        try:
            self.run()
        except (Abandoned, SystemExit):
            raise
        except BaseException as error:
            module.excepthook(ExceptHookArgs(type(error), error, None, self))

    def is_alive(self) -> bool:
        return self.ident is not None and self.ident - 1 in Scheduler.active.alive

    def join(self, timeout: float | None = None) -> None:
        if self.ident is None or self.ident == get_ident():
            raise RuntimeError("cannot join the current thread, or one that has not started")
        number = self.ident - 1
        wait_until(
            lambda: number not in Scheduler.active.alive, timeout, lambda: f"{thread_name(number)} to end"
        )

    @property
    def native_id(self) -> int | None:
        return self.ident

    # Python deprecates these four, but still has them.
    def getName(self) -> str:
        return self.name

    def setName(self, name: str) -> None:
        self.name = name

    def isDaemon(self) -> bool:
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        self.daemon = daemonic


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
    return _handle(current_thread_number())


def main_thread() -> Thread:
    return _handle(MAIN)


def living_threads() -> list[Thread]:
    return [_handle(number) for number in list(Scheduler.active.alive)]


def active_count() -> int:
    return len(Scheduler.active.alive)


def stack_size(size: int = 0) -> int:
    """A greenlet's stack has no set size."""
    return 0


def join_all() -> None:
    """Wait, as Python does before it exits, for every other thread that is not a daemon."""
    while others := [each for each in living_threads() if each is not current_thread() and not each.daemon]:
        Thread.join(others[0])


def _handle(number: int) -> Thread:
    """The main thread and those of `in_threads` get a `Thread` only when one is asked for."""
    handles = Scheduler.active.handles
    if number not in handles:
        handles[number] = Thread(name="MainThread" if number == MAIN else thread_name(number), daemon=False)
        handles[number].ident = number + 1
    thread: Thread = handles[number]
    return thread
