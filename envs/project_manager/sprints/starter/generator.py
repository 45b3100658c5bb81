"""(level, seed) -> a week in which only one order of tasks, and few people, will do."""

from dataclasses import dataclass
from functools import partial
from random import Random

from project_manager.models import Skill
from project_manager.sprints.generator.schedule import SPECIALITIES, Job
from project_manager.sprints.generator.words import words
from project_manager.sprints.instructions import KeepOff
from project_manager.sprints.problem import POINT, Absence, Developer, Instruction, Problem, Task
from shipgym.core.data import read_data
from shipgym.core.seeding import Draw

WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")

wordings = partial(read_data, __package__, "words.yaml")


@dataclass(frozen=True)
class Level:
    skills: int
    people_per_skill: int
    """Where there are several, each is away on a different day."""
    tasks: int
    """Each depends on the one before."""
    instructions: int
    chance: float


LEVELS = (
    Level(skills=3, people_per_skill=1, tasks=1, instructions=0, chance=0.33),
    Level(skills=2, people_per_skill=2, tasks=1, instructions=0, chance=0.25),
    Level(skills=2, people_per_skill=2, tasks=2, instructions=0, chance=0.19),
    Level(skills=2, people_per_skill=3, tasks=3, instructions=1, chance=0.09),
)


@dataclass(frozen=True)
class Week(Problem):
    first_day: int
    phrases: dict[str, str]
    """One wording for each kind of line."""
    jobs: tuple[Job, ...]
    """The solution, in order."""


def generate(draw: Draw) -> Week:
    level, rng = LEVELS[draw.level or 0], draw.rng("week")
    phrases = {
        kind: rng.choice(ways)
        for kind, ways in wordings()["test" if draw.split == "test" else "train"].items()
    }
    first_day = rng.randint(1, len(WEEK) - level.tasks + 1)
    days = list(range(first_day, first_day + level.tasks))
    skills = rng.sample(SPECIALITIES, level.skills)
    team, absences = _team(level, skills, days, rng)
    jobs: list[Job] = []
    instructions = []
    barred_on = rng.sample(days, level.instructions)
    for day, number in zip(days, rng.sample(range(1, level.tasks + 1), level.tasks), strict=True):
        task = _task(f"T{number:02}", rng.choice(skills), days[-1], jobs[-1:], rng)
        away = {absence.dev_id for absence in absences if absence.first_day == day}
        able = [dev for dev in rng.sample(team, len(team)) if dev.skill == task.skill and dev.id not in away]
        if day in barred_on:
            barred = able.pop()
            text = phrases["keep_off"].format(task=task.id, dev=barred.name)
            instructions.append(
                Instruction("I01", first_day, text, 1, (task.id,), KeepOff(barred.id, task.id))
            )
        jobs.append(Job(task, able[0], [day]))
    tasks = tuple(sorted((job.task for job in jobs), key=lambda task: task.id))
    return Week(
        1,
        len(WEEK),
        tuple(team),
        tasks,
        tuple(absences),
        tuple(instructions),
        first_day,
        phrases,
        tuple(jobs),
    )


def _team(
    level: Level, skills: list[Skill], days: list[int], rng: Random
) -> tuple[list[Developer], list[Absence]]:
    """Every skill has the same days off, so that no line stands out until it is read against the task."""
    other_days = [day for day in range(1, len(WEEK) + 1) if day not in days]
    days_off = [*days, *rng.sample(other_days, len(other_days))][: level.people_per_skill]
    seats = [(skill, day) for skill in skills for day in days_off]
    people = zip(rng.sample(words()["names"], len(seats)), rng.sample(seats, len(seats)), strict=True)
    team, absences = [], []
    for number, (name, (skill, day)) in enumerate(people, 1):
        team.append(Developer(f"dev{number}", name, skill, capacity=level.tasks, pace=POINT))
        absences.append(Absence(f"dev{number}", day, day, "holiday"))
    return team, absences if level.people_per_skill > 1 else []


def _task(task_id: str, skill: Skill, deadline: int, after: list[Job], rng: Random) -> Task:
    area = rng.choice(list(words()["areas"]))
    name = f"{rng.choice(words()['verbs']['feature'])} {rng.choice(words()['areas'][area])}"
    return Task(task_id, name, area, "feature", 1, 1, skill, deadline, tuple(job.task.id for job in after))
