"""Gives submitted code the same clock and the same random numbers in every case of every run."""

import datetime
import os
import random
import time
from typing import Any

from .builtin_types import attributes_of

START = 1_704_067_200  # 2024-01-01 00:00 UTC
SECOND = 10**9
TICK = 10**6  # Each reading takes a millisecond, so that a loop that watches the clock ends.


class Clock:
    """Moves only when it is read or slept on."""

    def __init__(self) -> None:
        self.elapsed = 0

    def nanoseconds(self) -> int:
        self.elapsed += TICK
        return START * SECOND + self.elapsed

    def seconds(self) -> float:
        return self.nanoseconds() / SECOND

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.elapsed += round(seconds * SECOND)


clock = Clock()


def reset() -> None:
    clock.elapsed = 0
    random.seed(0)


def install() -> None:
    _replace_clocks()
    _replace_entropy()


def _replace_clocks() -> None:
    for name in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        vars(time).update({name: clock.seconds, f"{name}_ns": clock.nanoseconds})
    utc_fields, format_fields = time.gmtime, time.strftime

    def fields(seconds: float | None = None) -> time.struct_time:
        return utc_fields(clock.seconds() if seconds is None else seconds)

    def strftime(pattern: str, moment: time.struct_time | None = None) -> str:
        return format_fields(pattern, moment or fields())

    vars(time).update(sleep=clock.sleep, gmtime=fields, localtime=fields, strftime=strftime)

    def now(cls: type[datetime.datetime], /, tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return cls.fromtimestamp(clock.seconds(), tz)

    # A subclass would change reprs and type checks.
    with attributes_of(datetime.datetime) as attributes:
        attributes.update(now=classmethod(now), utcnow=classmethod(now))


def _replace_entropy() -> None:
    seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    vars(os).update(urandom=random.randbytes)
    vars(random).update(_urandom=random.randbytes, seed=vars(random)["_inst"].seed)
