"""pylint as a blocking call: each source is linted in a fresh, confined fork of one warm process."""

from contextlib import suppress
from functools import cache

from pydantic import BaseModel, Field, ValidationError

from code_review.sandbox import missing_confinement
from code_review.sandbox.pool import Pool
from code_review.sandbox.worker import protocol
from code_review.sandbox.worker.profiles.lint import PROFILE
from code_review.tools.finding import CRASHED, TOO_BIG, TOO_SLOW, Finding
from shipgym.core.offloading import TakesLong, is_hurried
from shipgym.errors import EnvironmentFault

__all__ = ["Finding", "Linter", "shared_linter"]

# Ten times what a usual lint takes. A longer one starts again, in a queue of its own.
QUICK_CPU_SECONDS = 0.5

# The endings that a source can cause. Any other is our fault.
FINDING_BY_ENDING = {
    protocol.OUT_OF_TIME: TOO_SLOW,
    protocol.TOO_MUCH_MEMORY: TOO_BIG,
    protocol.CRASHED: CRASHED,
}


class Linted(BaseModel):
    findings: tuple[Finding, ...] = Field(fail_fast=True)


class Linter(Pool):
    """Unless `confined` says otherwise, it is confined on a machine that allows it."""

    def __init__(self, confined: bool | None = None) -> None:
        super().__init__(PROFILE, _can_confine() if confined is None else confined)

    def lint(self, source: str) -> tuple[Finding, ...]:
        """The findings in order of line. They depend on `source` and on nothing else."""
        hurried = is_hurried()
        with self._child() as child:
            reply = child.ask("lint", source=source, cpu_seconds=QUICK_CPU_SECONDS if hurried else 0)
            with suppress(ValidationError):
                return Linted.model_validate_json(reply, strict=True).findings
            finding = FINDING_BY_ENDING.get(child.why_stopped())
            if hurried and finding is TOO_SLOW:
                raise TakesLong("The lint did not end quickly.")
            if finding:
                return (finding,)
        raise EnvironmentFault("The linter's worker was stopped before it answered. Try again.")


@cache
def _can_confine() -> bool:
    return missing_confinement() is None


def shared_linter(confined: bool | None = None) -> Linter:
    return Linter(confined).shared()
