"""The life of one child: give up everything, read one request, answer it, exit."""

import json
import os
import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from . import limits, protocol
from .profiles import Profile, Requests

SERVER_DESCRIPTORS = 1024  # The server uses select, which takes none higher.


def main(profile: Profile, requests: Requests, confine: Callable[[], None] | None, channel: int) -> NoReturn:
    exit_code = 0
    try:
        os.dup2(channel, protocol.CHANNEL)
        _give_up_everything(profile, confine)
        os.write(protocol.CHANNEL, protocol.READY)
        kind, arguments = json.loads(b"".join(iter(lambda: os.read(protocol.CHANNEL, 1 << 16), b"")))
        requests[kind](**arguments)
        os.close(protocol.CHANNEL)  # The caller need not wait while the kernel frees our memory.
    except MemoryError:
        exit_code = protocol.OUT_OF_MEMORY
    finally:
        os._exit(exit_code)  # Never return into the server's loop.


def _give_up_everything(profile: Profile, confine: Callable[[], None] | None) -> None:
    try:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGXCPU, signal.SIG_DFL)
        # Descriptor 1 is the null device. The others are the server's, and lead to other runs.
        os.dup2(1, 0)
        os.dup2(1, 2)
        os.closerange(protocol.CHANNEL + 1, SERVER_DESCRIPTORS)
        _limit_resources(profile)
        if confine:
            confine()
    except Exception as error:
        os.write(protocol.CHANNEL, f"{type(error).__name__}: {error}".encode())
        raise


def _limit_resources(profile: Profile) -> None:
    # SIGXCPU at the first figure; SIGKILL at the second, for code that evades it.
    resource.setrlimit(resource.RLIMIT_CPU, (profile.cpu_seconds, profile.cpu_seconds + 1))
    for forbidden in (resource.RLIMIT_CORE, resource.RLIMIT_NPROC):
        resource.setrlimit(forbidden, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (profile.file_bytes, profile.file_bytes))
    resource.setrlimit(resource.RLIMIT_NOFILE, (limits.OPEN_FILES, limits.OPEN_FILES))
    with suppress(ValueError):  # macOS refuses this limit, and a lower one that is in force may stay.
        resource.setrlimit(resource.RLIMIT_AS, (profile.memory_bytes, profile.memory_bytes))
