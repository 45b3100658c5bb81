"""The life of one child: give up everything, read one request, answer it, exit."""

import json
import os
import resource
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from . import budget, limits, protocol, repeatable
from .cases import run_cases
from .snippets import execute
from .threads.scheduled_cases import run_scheduled_cases

SERVER_DESCRIPTORS = 1024  # The server uses select, which takes none higher.

# A new kind of request is a function that takes its arguments and answers with `protocol.send`.
REQUEST_KINDS: dict[str, Callable[..., None]] = {
    "cases": run_cases,
    "scheduled_cases": run_scheduled_cases,
    "execute": execute,
}


def main(channel: int, confine: Callable[[], None] | None) -> NoReturn:
    exit_code = 0
    try:
        os.dup2(channel, protocol.CHANNEL)
        _give_up_everything(confine)
        os.write(protocol.CHANNEL, protocol.READY)
        kind, arguments = json.loads(b"".join(iter(lambda: os.read(protocol.CHANNEL, 1 << 16), b"")))
        repeatable.reset()
        REQUEST_KINDS[kind](**arguments)
        os.close(protocol.CHANNEL)  # The caller need not wait while the kernel frees our memory.
    except MemoryError:
        exit_code = protocol.OUT_OF_MEMORY
    finally:
        os._exit(exit_code)  # Never return into the server's loop.


def _give_up_everything(confine: Callable[[], None] | None) -> None:
    try:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGXCPU, signal.SIG_DFL)
        budget.install()
        # Descriptor 1 is the null device. The others are the server's, and lead to other runs.
        os.dup2(1, 0)
        os.dup2(1, 2)
        os.closerange(protocol.CHANNEL + 1, SERVER_DESCRIPTORS)
        _limit_resources()
        if confine:
            confine()
    except Exception as error:
        os.write(protocol.CHANNEL, f"{type(error).__name__}: {error}".encode())
        raise


def _limit_resources() -> None:
    # SIGXCPU at the first figure; SIGKILL at the second, for code that evades it.
    resource.setrlimit(resource.RLIMIT_CPU, (limits.RUN_CPU_SECONDS, limits.RUN_CPU_SECONDS + 1))
    for forbidden in (resource.RLIMIT_CORE, resource.RLIMIT_FSIZE, resource.RLIMIT_NPROC):
        resource.setrlimit(forbidden, (0, 0))
    if sys.platform != "darwin":  # macOS refuses to limit the address space.
        resource.setrlimit(resource.RLIMIT_AS, (limits.MEMORY_BYTES, limits.MEMORY_BYTES))
