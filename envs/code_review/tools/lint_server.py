"""The process behind `Linter`: it warms pylint up once, then forks a worker for each source.

Linted code changes astroid's picture of the standard library (`math.tau = "x"` is enough). Those changes,
and all the memory that a lint used, end with its worker. This process never sees a source.
"""

import gc
import os
import resource
import signal
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from multiprocessing.context import ForkProcess

from code_review.tools.finding import Finding, encode
from code_review.tools.warm_pylint import WarmPylint

TOO_SLOW = Finding(1, "lint-too-slow", "pylint ran out of CPU time on this code", serious=True)
TOO_BIG = Finding(1, "lint-out-of-memory", "pylint ran out of memory on this code", serious=True)
CRASHED = Finding(1, "lint-crashed", "pylint crashed on this code", serious=True)

# The deaths that a source can cause. Any other is our fault, and gets no reply.
FINDING_BY_SIGNAL: dict[int, Finding] = {
    signal.SIGPROF: TOO_SLOW,
    signal.SIGSEGV: CRASHED,
    signal.SIGBUS: CRASHED,
    signal.SIGABRT: CRASHED,
}


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float
    memory_bytes: int


class ForkServer:
    def __init__(self, control: socket.socket, pylint: WarmPylint, limits: Limits) -> None:
        self._control = control
        self._pylint = pylint
        self._limits = limits
        self._callers: dict[ForkProcess, socket.socket] = {}

    def serve(self) -> None:
        """Runs until the control socket closes, which it does however our parent dies."""
        try:
            while True:
                ready = wait([self._control, *(worker.sentinel for worker in self._callers)])
                for worker in [worker for worker in self._callers if worker.sentinel in ready]:
                    self._reap(worker)
                if self._control in ready:
                    _, descriptors, _, _ = socket.recv_fds(self._control, 1, 1)
                    if not descriptors:
                        return
                    self._control.sendall(b"!")
                    self._fork(socket.socket(fileno=descriptors[0]))
        finally:
            for worker in self._callers:
                worker.kill()
                worker.join()

    def _fork(self, caller: socket.socket) -> None:
        worker = ForkProcess(target=self._work, args=(caller,))
        try:
            worker.start()
        except OSError:  # no process or memory to spare: the caller sees a fault, and others carry on
            caller.close()
        else:
            self._callers[worker] = caller

    def _reap(self, worker: ForkProcess) -> None:
        worker.join()
        with self._callers.pop(worker) as caller, suppress(ConnectionError):
            if finding := FINDING_BY_SIGNAL.get(-(worker.exitcode or 0)):
                caller.sendall(encode([finding]))
        worker.close()

    def _work(self, caller: socket.socket) -> None:
        # Left open here, these would hide another process's death from whoever waits on it.
        for inherited in (self._control, *self._callers.values()):
            inherited.close()
        # pylint prints a traceback when it crashes, and a source must not fill the server's log.
        os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
        with caller.makefile("rb") as request:
            source = request.read().decode(errors="surrogatepass")
        caller.sendall(encode(_lint_within(self._limits, self._pylint, source)))


def _lint_within(limits: Limits, pylint: WarmPylint, source: str) -> list[Finding]:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # macOS refuses this limit, and a lower one that is already in force may stay.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (limits.memory_bytes, limits.memory_bytes))
    # With no handler the kernel ends the process, even in the middle of one long call into C.
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, limits.cpu_seconds)
    try:
        return pylint.check(source)
    except MemoryError:
        return [TOO_BIG]
    except Exception as error:
        return [TOO_BIG if isinstance(error.__cause__, MemoryError) else CRASHED]
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main(limits: Limits) -> None:
    gc.disable()  # nearly all that the warm-up builds is kept, so collecting meanwhile is wasted
    pylint = WarmPylint()
    # A worker's collector then leaves the shared pages alone, so they are not copied.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    with suppress(ConnectionError):
        ForkServer(socket.socket(fileno=sys.stdin.fileno()), pylint, limits).serve()
    os._exit(0)  # freeing every syntax tree first would only keep the parent waiting


if __name__ == "__main__":
    main(Limits(float(sys.argv[1]), int(sys.argv[2])))
