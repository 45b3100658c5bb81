"""The caller's handles on the fork server and on one of its children.

Each run has two socket pairs. The channel joins the caller to the child, so no request or reply passes
through the server's memory. The lifeline joins the caller to the server, which reports on it how the child
ended, and kills the child when the caller hangs up.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from code_review.sandbox.worker import limits, protocol
from shipgym.errors import EnvironmentFault

# `worker` is imported as a top-level package, so that nothing else of ours is in the server's memory.
BOOT = "import sys; sys.path += sys.argv[2:]; from worker.server import main; main(sys.argv[1] == 'True')"
# This is -I spelled out, because -I would also ignore PYTHONHASHSEED.
ISOLATED = ("-S", "-s", "-P", "-X", "utf8")
# A confined child has no system call that raises one of these.
SIGNALS_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


class ServerLost(EnvironmentFault):
    """The fork server died or stalled, and has to be replaced."""


class Child:
    """One forked process, good for one request."""

    def __init__(self, channel: socket.socket, lifeline: socket.socket, confined: bool) -> None:
        self._channel = channel
        self._lifeline = lifeline
        self._confined = confined
        self._deadline = time.monotonic() + (limits.STARVED_SECONDS if confined else limits.BLOCKED_SECONDS)
        self._cut_off: str | None = None

    def ask(self, kind: str, **arguments: object) -> bytes:
        """Send a request, and return all that the child writes until it stops or has to be stopped."""
        received = bytearray()
        try:
            with suppress(ConnectionError):  # The child has ended, and the lifeline will say how.
                self._patient(self._channel).sendall(json.dumps([kind, arguments]).encode())
                self._channel.shutdown(socket.SHUT_WR)
            with suppress(ConnectionError):
                while chunk := self._patient(self._channel).recv(1 << 16):
                    received += chunk
                    if len(received) > limits.REPLY_BYTES:
                        self._cut_off = "it sent too much output"
                        break
        except TimeoutError:
            self._cut_off = self._why_late(started=bool(received))
        if not received.startswith(protocol.READY):
            self.why_stopped()  # If the server is at fault, this says so.
            raise EnvironmentFault(f"The sandbox could not prepare a run. {received.decode()}".strip())
        return bytes(received[len(protocol.READY) : limits.REPLY_BYTES])

    def why_stopped(self) -> str:
        """What the code did to leave its reply unfinished. Raises if the cause was not the code."""
        if self._cut_off:
            return self._cut_off
        try:
            report = self._patient(self._lifeline).recv(protocol.ENDING.size)
        except TimeoutError:
            return self._why_late(started=True)
        except ConnectionError:
            report = b""
        if not report:
            raise ServerLost("The sandbox's fork server died during a run.")
        return _explain_ending(*protocol.ENDING.unpack(report))

    def close(self) -> None:
        with suppress(OSError):  # Unlike close, this hangs up even if a fork of ours holds a copy.
            self._lifeline.shutdown(socket.SHUT_RDWR)
        self._lifeline.close()
        self._channel.close()

    def _patient(self, connection: socket.socket) -> socket.socket:
        connection.settimeout(max(self._deadline - time.monotonic(), 0.001))
        return connection

    def _why_late(self, started: bool) -> str:
        # A confined child cannot wait: given the CPU, it would have finished or met its CPU limit.
        if self._confined or not started:
            raise ServerLost("A sandbox run got no CPU time. The machine is overloaded.")
        return "it waited for too long"


def _explain_ending(exit_code: int, cpu_seconds: float) -> str:
    if exit_code == protocol.NOT_FORKED:
        raise EnvironmentFault("The sandbox cannot fork. The machine is out of processes or memory.")
    if -exit_code == signal.SIGXCPU or cpu_seconds >= limits.RUN_CPU_SECONDS:
        return protocol.OUT_OF_TIME
    if -exit_code in SIGNALS_FROM_OUTSIDE:
        raise EnvironmentFault("A sandbox run was killed from outside.")
    if exit_code == protocol.OUT_OF_MEMORY:
        return "it used too much memory"
    return "it crashed the interpreter" if exit_code < 0 else "it exited early"


class ForkServer:
    """A clean interpreter that forks on demand. It ends with this process, however that ends."""

    def __init__(self, confined: bool) -> None:
        self._confined = confined
        self._control, theirs = socket.socketpair()
        # Some builds of Python cannot start without their library path. The server clears both.
        inherited = {name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, *ISOLATED, "-c", BOOT, str(confined), *_import_paths()],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd="/",
                env={"PYTHONHASHSEED": "0", **inherited},
                start_new_session=True,
            )
        self.stop = weakref.finalize(self, _stop, self._process, self._control, os.getpid())
        self._await_start()

    def is_running(self) -> bool:
        try:
            # The server writes nothing more here, so a read returns only once it has died.
            self._control.recv(1, socket.MSG_DONTWAIT)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def fork(self) -> Child:
        channel, childs_end = socket.socketpair()
        lifeline, servers_end = socket.socketpair()
        child = Child(channel, lifeline, self._confined)
        with childs_end, servers_end:
            try:
                socket.send_fds(self._control, [b"!"], [childs_end.fileno(), servers_end.fileno()])
            except OSError as error:
                child.close()
                raise ServerLost("The sandbox's fork server died before a run.") from error
        return child

    def _await_start(self) -> None:
        self._control.settimeout(limits.STARVED_SECONDS)
        if self._control.recv(len(protocol.READY)) != protocol.READY:
            last_words = self._process.communicate()[1].decode(errors="replace").strip().splitlines()
            self.stop()
            raise EnvironmentFault(" ".join(["The sandbox did not start.", *last_words[-1:]]))
        self._control.settimeout(None)


def _import_paths() -> list[str]:
    """Where the server, which has no site-packages, finds its own code and its libraries."""
    paths = [Path(__file__).parent]
    for spec in map(find_spec, ("greenlet", "pyseccomp", "landlock")):
        if spec and spec.origin:
            paths.append(Path(spec.origin).parents[1 if spec.submodule_search_locations else 0])
    return [str(path.absolute()) for path in paths]


def _stop(process: subprocess.Popen[bytes], control: socket.socket, owner: int) -> None:
    control.close()
    if os.getpid() != owner:  # A fork of the owner must leave the owner's server alone.
        return
    if process.returncode is None:  # Until it is reaped, its id cannot be another process's.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    with process:  # Leaving this reaps the process and closes its pipe.
        pass
