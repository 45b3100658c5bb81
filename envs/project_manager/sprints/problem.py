"""One project, fixed before the first day. It includes the future, so the agent never sees it whole."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from project_manager.models import Skill, TaskType
from project_manager.sprints.instructions import Rule

# Work is counted in whole hundredths of a point, so that no result depends on float rounding.
POINT = 100
LOWEST_PRIORITY = 5


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    name: str
    area: str
    task_type: TaskType
    priority: int
    effort: int
    skill: Skill
    deadline: int
    depends_on: tuple[str, ...] = ()
    created_day: int = 1
    blocks_at: int | None = None
    """The work done, in hundredths, at which it becomes blocked."""

    @property
    def worth(self) -> int:
        return LOWEST_PRIORITY + 1 - self.priority


@dataclass(frozen=True, slots=True)
class Developer:
    id: str
    name: str
    skill: Skill
    capacity: int
    pace: int
    """Hundredths of a point a day."""


@dataclass(frozen=True, slots=True)
class Absence:
    dev_id: str
    first_day: int
    last_day: int
    reason: str
    announced_day: int = 1


@dataclass(frozen=True, slots=True)
class Instruction:
    id: str
    release_day: int
    text: str
    target_sprint: int
    affects_tasks: tuple[str, ...]
    rule: Rule | None
    withdraws: str | None = None


class News(NamedTuple):
    tasks: list[Task]
    absences: list[Absence]
    instructions: list[Instruction]


@dataclass(frozen=True)
class Problem:
    sprints: int
    sprint_length: int
    developers: tuple[Developer, ...]
    tasks: tuple[Task, ...]
    absences: tuple[Absence, ...]
    instructions: tuple[Instruction, ...]

    @cached_property
    def rule_count(self) -> int:
        return sum(instruction.rule is not None for instruction in self.instructions)

    @cached_property
    def news(self) -> dict[int, News]:
        """What becomes known, for each day on which anything does."""
        days: dict[int, News] = defaultdict(lambda: News([], [], []))
        for task in self.tasks:
            days[task.created_day].tasks.append(task)
        for absence in self.absences:
            days[absence.announced_day].absences.append(absence)
        for instruction in self.instructions:
            days[instruction.release_day].instructions.append(instruction)
        return dict(days)

    @cached_property
    def dependents(self) -> dict[str, list[str]]:
        """The tasks that depend on each task."""
        later: dict[str, list[str]] = {task.id: [] for task in self.tasks}
        for task in self.tasks:
            for task_id in task.depends_on:
                later[task_id].append(task.id)
        return later

    @cached_property
    def due_in(self) -> dict[int, list[str]]:
        """The tasks of each sprint that has any, in the order in which they appear."""
        sprints = defaultdict(list)
        for task in sorted(self.tasks, key=lambda task: task.created_day):
            sprints[sprint_of(task.deadline, self.sprint_length)].append(task.id)
        return dict(sprints)

    @cached_property
    def total_days(self) -> int:
        return self.sprints * self.sprint_length


def can_do(has: Skill, needs: Skill) -> bool:
    return has in (needs, "fullstack")


def sprint_of(day: int, sprint_length: int) -> int:
    return (day - 1) // sprint_length + 1
