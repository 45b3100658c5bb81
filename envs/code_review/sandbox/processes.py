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
import time
import weakref
from contextlib import suppress

from code_review.sandbox.clean_python import start_python
from code_review.sandbox.worker import limits, protocol
from code_review.sandbox.worker.profiles import Profile
from shipgym.errors import EnvironmentFault

BOOT = "from {module} import PROFILE; from worker.server import main; main(PROFILE, {confined})"
# A confined child has no system call that raises one of these.
SIGNALS_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


class ServerLost(EnvironmentFault):
    """The fork server died or stalled, and has to be replaced."""


class Child:
    """One forked process, good for one request."""

    def __init__(
        self, channel: socket.socket, lifeline: socket.socket, profile: Profile, may_block: bool
    ) -> None:
        self._channel = channel
        self._lifeline = lifeline
        self._profile = profile
        self._may_block = may_block
        self._deadline = time.monotonic() + (limits.BLOCKED_SECONDS if may_block else limits.STARVED_SECONDS)
        self._cut_off: str | None = None
        self._abandoned = False

    def ask(self, kind: str, **arguments: object) -> bytes:
        """Send a request, and return all that the child writes until it stops or has to be stopped."""
        request = json.dumps([kind, arguments], ensure_ascii=False).encode(errors="surrogatepass")
        received = bytearray()
        try:
            with suppress(ConnectionError):  # The child has ended, and the lifeline will say how.
                self._patient(self._channel).sendall(request)
                self._channel.shutdown(socket.SHUT_WR)
            with suppress(ConnectionError):
                while chunk := self._patient(self._channel).recv(1 << 16):
                    received += chunk
                    if len(received) > self._profile.reply_bytes:
                        self._cut_off = "it sent too much output"
                        break
        except TimeoutError:
            self._cut_off = self._why_late(started=bool(received))
        if not received.startswith(protocol.READY):
            self.why_stopped()  # If the server is at fault, this says so.
            raise EnvironmentFault(f"The {self._profile.name} could not prepare a run. {received.decode()}")
        return bytes(received[len(protocol.READY) : self._profile.reply_bytes])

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
        if self._abandoned:
            raise EnvironmentFault("Nobody was waiting for the run, so it was stopped.")
        if not report:
            raise ServerLost(f"The {self._profile.name}'s fork server died during a run.")
        return _explain_ending(self._profile, *protocol.ENDING.unpack(report))

    def abandon(self) -> None:
        """Have the child killed. Another thread may call this."""
        self._abandoned = True
        with suppress(OSError):  # Unlike close, this hangs up even if a fork of ours holds a copy.
            self._lifeline.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.abandon()
        self._lifeline.close()
        self._channel.close()

    def _patient(self, connection: socket.socket) -> socket.socket:
        connection.settimeout(max(self._deadline - time.monotonic(), 0.001))
        return connection

    def _why_late(self, started: bool) -> str:
        # A child that cannot block would, given the CPU, have finished or met its CPU limit.
        if not (self._may_block and started):
            raise ServerLost(f"The machine is overloaded, and too busy to run the {self._profile.name}.")
        return "it waited for too long"


def _explain_ending(profile: Profile, exit_code: int, cpu_seconds: float) -> str:
    if exit_code == protocol.NOT_FORKED:
        raise EnvironmentFault(f"The {profile.name} cannot fork. The machine is out of processes or memory.")
    if -exit_code in (signal.SIGXCPU, signal.SIGPROF) or cpu_seconds >= profile.cpu_seconds:
        return protocol.OUT_OF_TIME
    if -exit_code in SIGNALS_FROM_OUTSIDE:
        raise EnvironmentFault(f"A {profile.name} run was killed from outside.")
    if exit_code == protocol.OUT_OF_MEMORY:
        return protocol.TOO_MUCH_MEMORY
    return protocol.CRASHED if exit_code < 0 else "it exited early"


class ForkServer:
    """A clean interpreter that forks on demand. It ends with this process, however that ends."""

    def __init__(self, profile: Profile, confined: bool) -> None:
        self._profile = profile
        self._control, theirs = socket.socketpair()
        boot = BOOT.format(module=profile.module, confined=confined)
        with theirs:
            self._process = start_python(boot, stdin=theirs.fileno(), stderr=subprocess.PIPE)
        self.stop = weakref.finalize(self, _stop, self._process, self._control, os.getpid())
        self._await_start()

    def is_running(self) -> bool:
        try:
            # The server writes nothing more here, so a read returns only once it has died.
            self._control.recv(1, socket.MSG_DONTWAIT)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def fork(self, may_block: bool) -> Child:
        channel, childs_end = socket.socketpair()
        lifeline, servers_end = socket.socketpair()
        child = Child(channel, lifeline, self._profile, may_block)
        with childs_end, servers_end:
            try:
                socket.send_fds(self._control, [b"!"], [childs_end.fileno(), servers_end.fileno()])
            except OSError as error:
                child.close()
                raise ServerLost(f"The {self._profile.name}'s fork server died before a run.") from error
        return child

    def _await_start(self) -> None:
        self._control.settimeout(limits.STARVED_SECONDS)
        if self._control.recv(len(protocol.READY)) != protocol.READY:
            last_words = self._process.communicate()[1].decode(errors="replace").strip().splitlines()
            self.stop()
            raise EnvironmentFault(" ".join([f"The {self._profile.name} did not start.", *last_words[-1:]]))
        self._control.settimeout(None)


def _stop(process: subprocess.Popen[bytes], control: socket.socket, owner: int) -> None:
    control.close()
    if os.getpid() != owner:  # A fork of the owner must leave the owner's server alone.
        return
    if process.returncode is None:  # Until it is reaped, its id cannot be another process's.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    with process:  # Leaving this reaps the process and closes its pipe.
        pass
