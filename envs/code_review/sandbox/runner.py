"""The sandbox as its callers see it."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from code_review.sandbox.processes import Child, ForkServer, ServerLost
from code_review.sandbox.replies import read_output, read_run
from code_review.sandbox.results import Run
from code_review.sandbox.worker import limits, protocol
from shipgym.errors import EnvironmentFault


def is_threaded(case: str) -> bool:
    return f"\n{protocol.IN_THREADS}(" in f"\n{case}"


class Sandbox:
    """Runs each request in a new child of a warm fork server. Blocking, and safe to share among threads.

    Whatever the code does comes back as a result. Only a fault of ours raises EnvironmentFault.
    """

    def __init__(self, confined: bool = True) -> None:
        self._confined = confined
        self._server: ForkServer | None = None
        self._server_lock = threading.Lock()
        # More places than cores: the kernel then lets a quick run pass the slow ones.
        self._places = threading.BoundedSemaphore(limits.RUNS_AT_ONCE)

    def run_cases(self, source: str, cases: Sequence[str]) -> Run:
        """Load the module once, and render the value of each statement of each case."""
        if any(map(is_threaded, cases)):
            return self.run_scheduled(source, cases)
        with self._child() as child:
            reply = child.ask("cases", source=source, cases=list(cases))
            return read_run(reply, len(cases), child.why_stopped)

    def run_scheduled(self, source: str, cases: Sequence[str], batch: int = 0) -> Run:
        """Run each case under seeded schedules of its threads. Another batch has other schedules."""
        with self._child() as child:
            reply = child.ask("scheduled_cases", source=source, cases=list(cases), batch=batch)
            return read_run(reply, len(cases), child.why_stopped)

    def execute(self, source: str, snippet: str | None) -> str:
        """Run the module, then the snippet in its namespace, and return what a terminal would show."""
        with self._child() as child:
            reply = child.ask("execute", source=source, snippet=snippet)
            return read_output(reply, child.why_stopped)

    def close(self) -> None:
        """Stop the fork server and its children. A later call starts another."""
        with self._server_lock:
            if self._server is not None:
                self._server.stop()

    @contextmanager
    def _child(self) -> Iterator[Child]:
        with self._places:
            try:
                server = self._running_server()
                with closing(server.fork()) as child:
                    yield child
            except ServerLost:
                with self._server_lock:
                    server.stop()
                raise
            except OSError as error:
                raise EnvironmentFault(f"The sandbox cannot start a run: {error}") from error

    def _running_server(self) -> ForkServer:
        with self._server_lock:
            if self._server is None or not self._server.is_running():
                self._server = ForkServer(self._confined)
            return self._server


_shared: dict[tuple[int, bool], Sandbox] = {}


def shared_sandbox(confined: bool = True) -> Sandbox:
    """This process's sandbox. A forked process gets its own."""
    return _shared.setdefault((os.getpid(), confined), Sandbox(confined))


def missing_confinement() -> str | None:
    """Why code cannot be confined on this machine, or None if a trial run shows that it can."""
    with closing(Sandbox()) as sandbox:
        try:
            trial = sandbox.run_cases("import os", ["os.stat('/')"])
        except EnvironmentFault as fault:
            return str(fault)
    if trial.outcomes[0].values != ("raises PermissionError",):
        return "The seccomp filter did not refuse a forbidden system call."
    return None
