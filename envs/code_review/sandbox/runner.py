"""The sandbox as its callers see it."""

from collections.abc import Sequence
from contextlib import closing

from code_review.sandbox.pool import Pool
from code_review.sandbox.replies import read_output, read_run, read_search
from code_review.sandbox.results import Run, Search
from code_review.sandbox.worker import protocol
from code_review.sandbox.worker.profiles.submissions import PROFILE
from shipgym.errors import EnvironmentFault


def is_threaded(case: str) -> bool:
    return f"\n{protocol.IN_THREADS}(" in f"\n{case}"


class Sandbox(Pool):
    """Runs each request in a new child of a warm fork server. Blocking, and safe to share among threads.

    Whatever the code does comes back as a result. Only a fault of ours raises EnvironmentFault.
    """

    def __init__(self, confined: bool = True) -> None:
        super().__init__(PROFILE, confined, may_block=not confined)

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

    def search_schedules(self, source: str, case: str) -> Search:
        """Run the case under every schedule with no preemption, then with one, and so on, up to a limit."""
        with self._child() as child:
            return read_search(child.ask("search_schedules", source=source, case=case))

    def execute(self, source: str, snippet: str | None) -> str:
        """Run the module, then the snippet in its namespace, and return what a terminal would show."""
        with self._child() as child:
            reply = child.ask("execute", source=source, snippet=snippet)
            return read_output(reply, child.why_stopped)


def shared_sandbox(confined: bool = True) -> Sandbox:
    return Sandbox(confined).shared()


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
