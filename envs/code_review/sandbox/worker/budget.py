"""Interrupts submitted code that has used up its CPU time, and leaves the child able to go on."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

T = TypeVar("T")

# Code may swallow the interruption with a bare `except`, so it comes again and again.
REPEAT_SECONDS = 0.001

_spent = False


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


def install() -> None:
    signal.signal(signal.SIGPROF, _interrupt)


@contextmanager
def cpu_budget(seconds: float) -> Iterator[None]:
    global _spent
    _spent = False
    signal.setitimer(signal.ITIMER_PROF, seconds, REPEAT_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def is_spent() -> bool:
    return _spent


def interruptibly(work: Callable[[], T]) -> T:
    """OutOfTime is raised only beneath this call, never in the code that has to clean up after it."""
    return work()


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    global _spent
    _spent = True
    while frame:
        if frame.f_code is interruptibly.__code__:
            raise OutOfTime
        frame = frame.f_back
