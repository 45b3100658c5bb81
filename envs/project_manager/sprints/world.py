"""A project in progress. Only `rules` and `actions` change it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from project_manager.models import InstructionStatus, InstructionView, TaskStatus, TaskView
from project_manager.sprints.generator.schedule import Job
from project_manager.sprints.instructions import Shift
from project_manager.sprints.problem import POINT, Absence, Developer, Instruction, Problem, Task, sprint_of


@dataclass(slots=True, eq=False)
class Work:
    task: Task
    priority: int
    left: int
    waits_for: list[str]
    """The tasks that it depends on and that are not finished."""
    owner: str | None = None
    days_worked: int = 0
    blocked: bool = False
    debt: bool = False
    shown: object = None
    """How it stood when `board` last made its view."""

    @property
    def done(self) -> bool:
        return self.left == 0

    @property
    def status(self) -> TaskStatus:
        if self.done:
            return "done"
        if self.blocked:
            return "blocked"
        if self.owner is not None:
            return "in_progress"
        return "missed" if self.debt else "backlog"


@dataclass(slots=True, eq=False)
class Person:
    developer: Developer
    queue: list[Work] = field(default_factory=list)
    absences: list[Absence] = field(default_factory=list)
    """Those that are known and have not ended."""
    strain: int = 0
    load: int = 0
    """The work left in the queue."""

    @property
    def overloaded(self) -> bool:
        return self.load > self.developer.capacity * POINT

    def take(self, work: Work, place: int) -> None:
        self.queue.insert(place, work)
        self.load += work.left
        work.owner = self.developer.id

    def put_down(self, work: Work) -> None:
        self.queue.remove(work)
        self.load -= work.left

    def next_work(self) -> Work | None:
        """The first task in the queue that can be worked on."""
        for work in self.queue:
            if not work.blocked and not work.waits_for:
                return work
        return None

    def away_until(self, day: int) -> int | None:
        until = None
        for absence in self.absences:
            if absence.first_day <= day <= absence.last_day:
                until = max(until or 0, absence.last_day)
        return until


@dataclass(slots=True)
class World:
    problem: Problem
    people: dict[str, Person]
    scope: int
    """The worth of every task that is not dropped, with those that are still to come."""
    delivered: int = 0
    """The part of it that was finished on time."""
    day: int = 1
    over: bool = False
    work: dict[str, Work] = field(default_factory=dict)
    unfinished: dict[str, Work] = field(default_factory=dict)
    finished: dict[str, int] = field(default_factory=dict)
    dropped: set[str] = field(default_factory=set)
    plan: dict[str, int] = field(default_factory=dict)
    """Each task's place in this sprint's latest plan."""
    given: list[Instruction] = field(default_factory=list)
    verdicts: dict[str, InstructionStatus] = field(default_factory=dict)
    reviews: list[float] = field(default_factory=list)
    overloaded_days: int = 0
    burnouts: int = 0
    refusals: int = 0
    events: list[str] = field(default_factory=list)
    """Since the last action."""
    history: list[str] = field(default_factory=list)
    diary: list[Mapping[str, Shift]] = field(default_factory=list)
    """The work of each day that has passed, by task."""
    needs_decision: bool = False
    task_views: dict[Work, TaskView] = field(default_factory=dict)
    instruction_views: dict[str, InstructionView] = field(default_factory=dict)
    planted: Sequence[Job] = ()
    """The schedule that delivers everything, if one is known."""

    @property
    def sprint(self) -> int:
        return sprint_of(self.day, self.problem.sprint_length)

    @property
    def debt(self) -> list[str]:
        return [task_id for task_id, work in self.unfinished.items() if work.debt] if self.reviews else []

    def on_time(self, task: Task) -> bool:
        return self.finished.get(task.id, task.deadline + 1) <= task.deadline

    def report(self, event: str, *, decide: bool = True) -> None:
        self.events.append(event)
        self.history.append(f"Day {self.day}: {event}")
        self.needs_decision |= decide
