"""Keeps slow resets and steps off the event loop, and keeps one session's from holding up another's."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from shipgym.errors import EnvironmentFault

T = TypeVar("T")

THREADS_PER_KIND = 16
THREADS_FOR_LONG_WORK = min(4, os.cpu_count() or 1)


class TakesLong(EnvironmentFault):
    """Work that `is_hurried` may give up with this. It is started again, behind the other long work."""


@dataclass
class _Attempt:
    hurried: bool = False
    abandoned: bool = False
    stoppers: list[Callable[[], None]] = field(default_factory=list)


_attempt: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


async def off_the_loop(kind: str, work: Callable[[], T], may_restart: bool = True) -> T:
    """Each kind of work queues apart, so that slow lints cannot hold up a test run."""
    try:
        return await _run(_threads(kind, THREADS_PER_KIND, os.getpid()), work, _Attempt(may_restart))
    except TakesLong:
        return await _run(_threads(f"long {kind}", THREADS_FOR_LONG_WORK, os.getpid()), work, _Attempt())


def is_hurried() -> bool:
    """Whether quick work of other sessions may be waiting behind the work that asks."""
    return bool((attempt := _attempt.get()) and attempt.hurried)


def when_abandoned(stop: Callable[[], None]) -> None:
    """Have `stop` called, from any thread, if nobody waits for the calling work any longer."""
    if attempt := _attempt.get():
        attempt.stoppers.append(stop)
        if attempt.abandoned:
            stop()


async def _run(threads: ThreadPoolExecutor, work: Callable[[], T], attempt: _Attempt) -> T:
    context = Context()
    context.run(_attempt.set, attempt)
    try:
        return await asyncio.get_running_loop().run_in_executor(threads, context.run, work)
    except asyncio.CancelledError:
        attempt.abandoned = True
        for stop in attempt.stoppers:
            stop()
        raise


@cache
def _threads(name: str, count: int, process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it gets its own."""
    return ThreadPoolExecutor(count, name)
