"""The six tasks, as settings of one generator."""

from dataclasses import dataclass

SPRINT_LENGTH = 10


@dataclass(frozen=True)
class Level:
    difficulty: str
    description: str
    sprints: int
    developers: int
    tasks: int
    areas: int
    busy: int
    """The percentage of the team's working days that the planted schedule fills."""
    slack: tuple[int, int]
    """The fewest and most days from a planted finish to its deadline."""
    dependent: int
    """The percentage of tasks that depend on another."""
    blockers: int
    urgent_bugs: int
    announced_absences: int
    sudden_absences: int
    instructions: int = 0
    dropped: int = 0
    reversals: int = 0
    """Instructions that a later one revokes or overrides. Both count towards `instructions`."""
    notice: int = 0
    """The most days between an instruction and the work that it concerns."""

    @property
    def days(self) -> int:
        return self.sprints * SPRINT_LENGTH


# fmt: off
LEVELS = {
    "easy_sprint": Level(
        "easy", "One sprint with a small team, blockers and urgent bugs.",
        sprints=1, developers=3, tasks=5, areas=3, busy=100, slack=(0, 2), dependent=60,
        blockers=5, urgent_bugs=2, announced_absences=0, sudden_absences=0,
    ),
    "medium_sprint": Level(
        "medium", "One sprint with dependencies and an absence.",
        sprints=1, developers=4, tasks=8, areas=4, busy=100, slack=(0, 1), dependent=70,
        blockers=5, urgent_bugs=3, announced_absences=1, sudden_absences=0,
    ),
    "hard_sprint": Level(
        "hard", "One full sprint with urgent bugs and sudden absences.",
        sprints=1, developers=5, tasks=12, areas=5, busy=100, slack=(0, 0), dependent=80,
        blockers=5, urgent_bugs=5, announced_absences=1, sudden_absences=1,
    ),
    "project_easy": Level(
        "easy", "Six sprints with instructions that come shortly before they matter.",
        sprints=6, developers=4, tasks=24, areas=6, busy=94, slack=(0, 2), dependent=30,
        blockers=4, urgent_bugs=2, announced_absences=2, sudden_absences=1,
        instructions=12, dropped=1, reversals=0, notice=10,
    ),
    "project_medium": Level(
        "medium", "Six sprints with a busier team and stakeholders who change their minds.",
        sprints=6, developers=5, tasks=30, areas=7, busy=98, slack=(0, 2), dependent=45,
        blockers=6, urgent_bugs=4, announced_absences=3, sudden_absences=2,
        instructions=18, dropped=2, reversals=3, notice=20,
    ),
    "project_hard": Level(
        "hard", "Six sprints with no spare people, reversals, and instructions given sprints ahead.",
        sprints=6, developers=7, tasks=37, areas=8, busy=100, slack=(0, 1), dependent=55,
        blockers=9, urgent_bugs=6, announced_absences=4, sudden_absences=4,
        instructions=25, dropped=3, reversals=5, notice=35,
    ),
}
# fmt: on
