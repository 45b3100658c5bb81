"""A profile is one file that says what a fork server is for.

The caller imports it too, for the limits, so it imports what only the warm process needs inside `prepare`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

# By kind of request, a function that takes its arguments and answers with `protocol.send`.
Requests = dict[str, Callable[..., None]]


@dataclass(frozen=True)
class Profile:
    name: str
    module: str  # Where the warm process finds this profile, as PROFILE.
    prepare: Callable[[bool], Requests]  # Runs once in the warm process, and is told if it is confined.
    cpu_seconds: int
    memory_bytes: int
    reply_bytes: int
    runs_at_once: int  # More than the cores: the kernel then lets a quick run pass the slow ones.
    system_calls: tuple[str, ...] = ()  # Beyond the few that every child has.
    readable: Callable[[], Iterable[Path]] | None = None  # Without this, a child can open nothing.
