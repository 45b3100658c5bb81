"""What a run of cases gives back. Submitted code can choose every string in it."""

from dataclasses import dataclass
from typing import NamedTuple


class Schedule(NamedTuple):
    """What a case gave under one interleaving of its threads."""

    values: tuple[str, ...]
    crash_line: int | None
    story: str


@dataclass(frozen=True)
class Outcome:
    """What one case did."""

    values: tuple[str, ...]
    """One canonical rendering per statement: the only thing that is compared, outside the sandbox."""
    crash_line: int | None
    """The module's line of the last exception that escaped a statement, if any."""
    ran: bool = True
    """False if the run was stopped before this case started. It then has no values."""
    schedules: tuple[Schedule, ...] = ()
    """For a threaded case, one for each result. Where they differ, `values` holds "this or that"."""


@dataclass(frozen=True)
class Search:
    """What one case gave under the schedules that have few preemptions."""

    preemptions: dict[tuple[str, ...], int]
    """For each result, the fewest that gave it."""
    covered: set[int]
    """The numbers of preemptions whose schedules were all run."""


@dataclass(frozen=True)
class Run:
    """What a module did on a list of cases."""

    outcomes: tuple[Outcome, ...]
    """Exactly one per case."""
    failure: str | None
    """Why the module did not load or the run stopped early."""
