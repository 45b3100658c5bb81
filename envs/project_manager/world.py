"""A project in progress. Only `rules` and `actions` change it."""

from dataclasses import dataclass, field
from typing import Any

from project_manager.models import InstructionStatus, TaskStatus
from project_manager.problem import POINT, Absence, Developer, Instruction, Problem, Task, sprint_of


@dataclass(slots=True, eq=False)
class Work:
    task: Task
    priority: int
    left: int
    owner: str | None = None
    days_worked: int = 0
    blocked: bool = False
    debt: bool = False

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

    @property
    def load(self) -> int:
        return sum(work.left for work in self.queue)

    @property
    def overloaded(self) -> bool:
        return self.load > self.developer.capacity * POINT

    def away_until(self, day: int) -> int | None:
        if not self.absences:
            return None
        return max((a.last_day for a in self.absences if a.first_day <= day <= a.last_day), default=None)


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
    needs_decision: bool = False
    views: dict[object, Any] = field(default_factory=dict)
    """`board` keeps here what it has shown, since most of it is the same the next day."""

    @property
    def sprint(self) -> int:
        return sprint_of(self.day, self.problem.sprint_length)

    @property
    def debt(self) -> list[str]:
        return [task_id for task_id, work in self.work.items() if work.debt]

    def on_time(self, task: Task) -> bool:
        return self.finished.get(task.id, task.deadline + 1) <= task.deadline

    def waits_for(self, work: Work) -> list[str]:
        needed = work.task.depends_on
        return [task_id for task_id in needed if task_id not in self.finished] if needed else []

    def next_work(self, person: Person) -> Work | None:
        """The first task in a queue that can be worked on."""
        return next((work for work in person.queue if not work.blocked and not self.waits_for(work)), None)

    def report(self, event: str, *, decide: bool = True) -> None:
        self.events.append(event)
        self.history.append(f"Day {self.day}: {event}")
        self.needs_decision |= decide
