"""Keeps slow resets and steps off the event loop, where they would hold up every other session."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")

THREADS_PER_KIND = 16


async def off_the_loop(kind: str, work: Callable[[], T]) -> T:
    """Each kind of work queues apart, so that slow lints cannot hold up a test run."""
    return await asyncio.get_running_loop().run_in_executor(_threads(kind, os.getpid()), work)


@cache
def _threads(kind: str, process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it gets its own."""
    return ThreadPoolExecutor(THREADS_PER_KIND, kind)
