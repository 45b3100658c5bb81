"""What everyone knows of a project on its first day. True efforts and later messages are kept apart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

POINT = 100
"""Work is counted in hundredths, so that no result depends on float rounding."""
SWITCH_DAYS = 1
JOIN_DAYS = 2
GRACE = 10
"""Days after its due day in which a milestone's value falls to nothing."""


@dataclass(frozen=True)
class Person:
    name: str
    team: str
    skills: tuple[str, ...]
    away: frozenset[int]
    pace: int = POINT


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    milestone: str
    component: str
    skill: str
    estimate: int
    estimator: str
    depends_on: tuple[str, ...] = ()


@dataclass(frozen=True)
class Milestone:
    id: str
    value: int
    due: int
    tasks: tuple[str, ...]

    def finished_on(self, finished: Mapping[str, int]) -> int | None:
        return (
            max(finished[task] for task in self.tasks)
            if all(task in finished for task in self.tasks)
            else None
        )

    def worth_on(self, day: int | None) -> float:
        return 0 if day is None else self.value * min(GRACE, max(0, self.due + GRACE - day)) / GRACE


@dataclass(frozen=True, eq=False)
class Project:
    days: int
    people: dict[str, Person]
    tasks: dict[str, Task]
    milestones: dict[str, Milestone]

    @cached_property
    def able(self) -> dict[str, list[Person]]:
        """By skill."""
        skills = {skill for person in self.people.values() for skill in person.skills}
        return {
            skill: [person for person in self.people.values() if skill in person.skills] for skill in skills
        }

    @cached_property
    def workdays(self) -> dict[str, list[int]]:
        return {
            k: [day for day in range(1, self.days + 1) if day not in p.away] for k, p in self.people.items()
        }

    def needed_for(self, task_ids: Iterable[str], done: Mapping[str, int]) -> list[Task]:
        """Those that are not done and all that they wait for, each after its own dependencies."""
        found: dict[str, Task] = {}
        pending = [*task_ids][::-1]
        while pending:
            task = self.tasks[pending[-1]]
            waits = [other for other in task.depends_on if other not in done and other not in found]
            if task.id in done or not waits:
                pending.pop()
                found |= {} if task.id in done else {task.id: task}
            else:
                pending += waits
        return list(found.values())


def lost_days(task: Task, last_component: str | None, worker: str, last_worker: str | None) -> int:
    """Before someone's work on a task counts."""
    switches, joins = last_component not in (None, task.component), last_worker not in (None, worker)
    return SWITCH_DAYS * switches + JOIN_DAYS * joins
