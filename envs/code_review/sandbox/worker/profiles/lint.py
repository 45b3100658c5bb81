"""The profile that runs pylint: it may read the standard library, and change nothing."""

import ctypes
import gc
import signal
import site
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from .. import protocol
from . import Profile, Requests

# With the older calls that some C libraries make in their place.
LOOKING_AT_FILES = "chdir fstat getcwd getdents64 lseek lstat newfstatat readlink readlinkat stat statx"


def prepare(confined: bool) -> Requests:
    gc.disable()  # Nearly all that the warm-up builds is kept, so collecting meanwhile is wasted.
    site.main()  # pylint knows the builtins of its own process, and this adds `exit` and `help`.
    from code_review.tools.warm_pylint import WarmPylint

    if confined:
        import_module("worker.confinement")  # The warm-up hides its libraries.
        _link_c_extensions()
    pylint = WarmPylint()
    gc.set_threshold(50_000)
    gc.enable()
    signal.signal(signal.SIGPROF, signal.SIG_DFL)

    def lint(source: str, cpu_seconds: float = 0) -> None:
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # It ends the worker; 0 leaves the profile's limit.
        protocol.send("linted", findings=list(map(vars, pylint.lint(source))))

    return {"lint": lint}


def _link_c_extensions() -> None:
    """pylint imports these to see what is in them, and a worker cannot map a shared library."""
    for folder in map(Path, sys.path):
        for extension in folder.glob("*.so") if folder.name == "lib-dynload" else ():
            with suppress(OSError):  # It needs a library that is not installed.
                ctypes.CDLL(str(extension))


def standard_modules() -> list[Path]:
    """One by one, since their folder may also hold site-packages, and the corpus in that."""
    names = {*sys.stdlib_module_names, "__pycache__"}
    paths = (path for folder in sys.path for path in Path(folder).glob("*"))
    return [path for path in paths if path.name.partition(".")[0] in names]


PROFILE = Profile(
    name="linter",
    module="worker.profiles.lint",
    prepare=prepare,
    cpu_seconds=10,
    memory_bytes=512 * 2**20,
    reply_bytes=64 * 2**20,
    runs_at_once=8,
    system_calls=tuple(LOOKING_AT_FILES.split()),
    readable=standard_modules,
)
