"""A profile is one file that says what a fork server is for.

The caller imports it too, for the limits, so it imports what only the warm process needs inside `prepare`.
"""

import ctypes
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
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
    file_bytes: int = 0  # With this, a child may write files, and must itself name the folder to Landlock.


# With the older calls that some C libraries make in their place.
LOOKING_AT_FILES = "chdir fstat getcwd getdents64 lseek lstat newfstatat readlink readlinkat stat statx"


def link_c_extensions() -> None:
    """Those of the standard library, since a child cannot reach the shared libraries that they need."""
    for folder in map(Path, sys.path):
        for extension in folder.glob("*.so") if folder.name == "lib-dynload" else ():
            with suppress(OSError):  # It needs a library that is not installed.
                ctypes.CDLL(str(extension))


def standard_modules() -> list[Path]:
    """One by one, since their folder may also hold site-packages, and the corpus in that."""
    names = {*sys.stdlib_module_names, "__pycache__"}
    paths = (path for folder in sys.path for path in Path(folder).glob("*"))
    return [path for path in paths if path.name.partition(".")[0] in names]
