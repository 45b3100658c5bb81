"""One project, fixed before the first day. It includes the future, so the agent never sees it whole."""

from dataclasses import dataclass
from functools import cached_property

from project_manager.instructions import Rule
from project_manager.models import Skill, TaskType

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
    def news_days(self) -> frozenset[int]:
        """The days on which a task, an absence or an instruction becomes known."""
        return frozenset(
            [task.created_day for task in self.tasks]
            + [absence.announced_day for absence in self.absences]
            + [instruction.release_day for instruction in self.instructions]
        )

    @cached_property
    def total_days(self) -> int:
        return self.sprints * self.sprint_length


def can_do(has: Skill, needs: Skill) -> bool:
    return has in (needs, "fullstack")


def sprint_of(day: int, sprint_length: int) -> int:
    return (day - 1) // sprint_length + 1
