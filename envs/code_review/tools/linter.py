"""pylint as a blocking call: each source is linted in a fresh fork of one warm process."""

import os
import signal
import socket
import subprocess
import threading
import weakref
from contextlib import suppress

from code_review.tools.clean_python import start_module
from code_review.tools.finding import Finding, decode
from shipgym.errors import EnvironmentFault

__all__ = ["Finding", "Linter", "shared_linter"]

CPU_SECONDS = 10.0
MEMORY_BYTES = 512 * 2**20
# More than the cores, so that a few slow lints leave room for the quick ones.
MOST_AT_ONCE = 8
# Wall time only ever decides that the machine is starved. CPU time decides that a source is too slow.
PATIENCE_SECONDS = 120.0
EXIT_SECONDS = 2.0


class _ForkServer:
    """Our end of a `lint_server` process."""

    def __init__(self) -> None:
        self._control, theirs = socket.socketpair()
        self._control.settimeout(PATIENCE_SECONDS)
        with theirs:
            process = start_module(
                "code_review.tools.lint_server",
                str(CPU_SECONDS),
                str(MEMORY_BYTES),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
            )
        # A finalizer runs once: when called, when this object is dropped, or at exit.
        self.stop = weakref.finalize(self, _stop, self._control, process)

    def new_worker(self) -> socket.socket:
        """A connection to a process that will lint one source."""
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                socket.send_fds(self._control, [b"?"], [theirs.fileno()])
                if not self._control.recv(1):
                    raise ConnectionError("the fork server is gone")
        except OSError:
            ours.close()
            self.stop()
            raise
        ours.settimeout(PATIENCE_SECONDS)
        return ours


def _stop(control: socket.socket, process: subprocess.Popen[bytes]) -> None:
    control.close()
    try:
        process.wait(EXIT_SECONDS)
    except subprocess.TimeoutExpired:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Linter:
    """Safe to share between threads. It starts on first use, and again after `close` or a fault."""

    def __init__(self) -> None:
        self._slots = threading.BoundedSemaphore(MOST_AT_ONCE)
        self._lock = threading.Lock()
        self._server: _ForkServer | None = None

    def lint(self, source: str) -> tuple[Finding, ...]:
        """The findings in order of line. They depend on `source` and on nothing else."""
        try:
            with self._slots, self._new_worker() as worker, worker.makefile("rb") as replies:
                worker.sendall(source.encode(errors="surrogatepass"))
                worker.shutdown(socket.SHUT_WR)
                reply = replies.readline()
        except TimeoutError as error:
            self.close()  # or the stuck worker would outlive its slot
            raise EnvironmentFault("The machine is too busy to run the linter. Try again.") from error
        except OSError as error:
            raise EnvironmentFault("The linter's worker could not be reached. Try again.") from error
        if not reply.endswith(b"\n"):
            raise EnvironmentFault("The linter's worker was stopped before it answered. Try again.")
        return decode(reply)

    def close(self) -> None:
        with self._lock:
            if self._server is not None:
                self._server.stop()
            self._server = None

    def _new_worker(self) -> socket.socket:
        with self._lock:
            if self._server is not None and self._server.stop.alive:
                # A server that died between calls has lost no work, so the caller need not hear of it.
                with suppress(ConnectionError):
                    return self._server.new_worker()
            self._server = _ForkServer()
            return self._server.new_worker()


_linter_by_process: dict[int, Linter] = {}


def shared_linter() -> Linter:
    """This process's linter. A forked process gets its own, since it cannot share the parent's lock."""
    return _linter_by_process.setdefault(os.getpid(), Linter())
