"""Plants the solution: fills each developer's calendar first, then cuts the tasks out of it.

In the planted schedule everyone holds one task at a time and nothing is missed, so nothing slows them,
and a task takes exactly its effort divided by their pace.
"""

from dataclasses import dataclass, replace
from itertools import cycle
from math import ceil
from random import Random

from project_manager.models import Skill, TaskType
from project_manager.sprints.generator.levels import Level
from project_manager.sprints.generator.words import words
from project_manager.sprints.problem import POINT, Absence, Developer, Task

SPECIALITIES: tuple[Skill, ...] = ("backend", "frontend", "devops")
PACES = range(60, 141, 10)
SHORTEST_JOB = 2
"""Days in which the slowest developer finishes one point."""
TYPES: tuple[TaskType, ...] = ("feature", "feature", "feature", "bug", "tech_debt")


@dataclass
class Job:
    """A task with its place in the planted schedule."""

    task: Task
    developer: Developer
    days: list[int]

    @property
    def start(self) -> int:
        return self.days[0]

    @property
    def finish(self) -> int:
        return self.days[-1]


@dataclass
class Schedule:
    developers: list[Developer]
    absences: list[Absence]
    jobs: list[Job]
    unwanted: list[Task]
    """Tasks that an instruction will drop, and that the schedule has no room for."""
    unblocks: dict[int, str]
    """The task to unblock on each day."""


def plant(level: Level, rng: Random) -> Schedule:
    team = _hire(level, rng)
    absences = _absences(level, team, rng)
    titles = iter(_titles(level, rng))
    jobs = []
    for developer, count, bugs in _shares(level, team, rng):
        away = {
            day for a in absences if a.dev_id == developer.id for day in range(a.first_day, a.last_day + 1)
        }
        calendar = [day for day in range(1, level.days + 1) if day not in away]
        for days, effort, urgent in _cut_calendar(level, developer, calendar, count, bugs, rng):
            jobs.append(
                Job(_task(level, developer, days, effort, urgent, next(titles), rng), developer, days)
            )
    ordinary = [job for job in jobs if job.task.task_type != "urgent_bug"]
    # An unwanted task borrows its owner, days and effort from three real ones, so that nothing marks it out.
    unwanted = [
        _task(level, a.developer, b.days, c.task.effort, False, next(titles), rng)
        for a, b, c in (rng.sample(ordinary, 3) for _ in range(level.dropped))
    ]
    unwanted = _number(jobs, unwanted, rng)
    for job in ordinary:
        job.task = _with_dependency(level, job.task, job.start, ordinary, rng)
    unwanted = [
        _with_dependency(level, task, task.deadline - task.effort, ordinary, rng) for task in unwanted
    ]
    team = [_with_capacity(developer, jobs, rng) for developer in team]
    return Schedule(team, absences, jobs, unwanted, _block(level, jobs, rng))


def _hire(level: Level, rng: Random) -> list[Developer]:
    first, second, third = rng.sample(SPECIALITIES, 3)
    roster: list[Skill] = [first, second, "fullstack", first, third, second, "fullstack"]
    skills = rng.sample(roster[: level.developers], level.developers)
    names = rng.sample(words()["names"], level.developers)
    return [
        Developer(f"dev{number}", name, skill, capacity=0, pace=rng.choice(PACES))
        for number, (name, skill) in enumerate(zip(names, skills, strict=True), 1)
    ]


def _absences(level: Level, team: list[Developer], rng: Random) -> list[Absence]:
    absences = []
    sudden = [False] * level.announced_absences + [True] * level.sudden_absences
    for developer, is_sudden in zip(cycle(rng.sample(team, len(team))), sudden):
        length = rng.randint(1, 2) if level.sprints == 1 else rng.randint(2, 5)
        first = rng.randint(2, level.days - length)
        announced = first if is_sudden else max(1, first - rng.randint(5, 15))
        reason = rng.choice(words()["sudden_reasons" if is_sudden else "announced_reasons"])
        absences.append(Absence(developer.id, first, first + length - 1, reason, announced))
    return absences


def _titles(level: Level, rng: Random) -> list[tuple[str, str]]:
    areas = words()["areas"]
    titles = [(area, thing) for area in rng.sample(list(areas), level.areas) for thing in areas[area]]
    return rng.sample(titles, len(titles))


def _shares(level: Level, team: list[Developer], rng: Random) -> list[tuple[Developer, int, int]]:
    """Deal the tasks round the team, and then the urgent bugs."""
    order = rng.sample(team, len(team))
    count = level.tasks - level.dropped
    seats = [index % len(team) for index in range(count + level.urgent_bugs)]
    return [(dev, seats[:count].count(seat), seats[count:].count(seat)) for seat, dev in enumerate(order)]


def _cut_calendar(
    level: Level, developer: Developer, calendar: list[int], count: int, bugs: int, rng: Random
) -> list[tuple[list[int], int, bool]]:
    """Each job's days and effort, and whether it is an urgent bug."""
    urgent = [False] * count
    for _ in range(bugs):
        urgent.insert(rng.randint(1, len(urgent)), True)
    lengths = [SHORTEST_JOB + (rng.randint(0, 2) if bug and level.sprints > 1 else 0) for bug in urgent]
    weights = [0 if bug else rng.randint(2, 6) for bug in urgent]
    spare = max(0, len(calendar) * level.busy // 100 - sum(lengths))
    for index in rng.choices(range(len(urgent)), weights, k=spare):
        lengths[index] += 1
    idle_before = rng.choices(range(len(urgent) + 1), k=len(calendar) - sum(lengths))
    jobs, at = [], 0
    for index, (length, bug) in enumerate(zip(lengths, urgent, strict=True)):
        at += idle_before.count(index)
        effort = length * developer.pace // POINT
        needed = ceil(effort * POINT / developer.pace)
        jobs.append((calendar[at : at + needed], effort, bug))
        at += needed
    return jobs


def _task(
    level: Level,
    developer: Developer,
    days: list[int],
    effort: int,
    urgent: bool,
    title: tuple[str, str],
    rng: Random,
) -> Task:
    area, thing = title
    task_type = "urgent_bug" if urgent else rng.choice(TYPES)
    return Task(
        id="",
        name=f"{rng.choice(words()['verbs'][task_type])} {thing}",
        area=area,
        task_type=task_type,
        priority=1 if urgent else rng.randint(1, 5),
        effort=effort,
        skill=rng.choice(SPECIALITIES) if developer.skill == "fullstack" else developer.skill,
        deadline=min(level.days, days[-1] + rng.randint(*level.slack)),
        created_day=days[0] if urgent else 1,
    )


def _number(jobs: list[Job], unwanted: list[Task], rng: Random) -> list[Task]:
    """Ids follow the order of appearance, and are shuffled among the tasks that appear together."""
    tasks = [job.task for job in jobs] + unwanted
    order = sorted(rng.sample(range(len(tasks)), len(tasks)), key=lambda index: tasks[index].created_day)
    for number, index in enumerate(order, 1):
        tasks[index] = replace(tasks[index], id=f"T{number:02}")
    for job, task in zip(jobs, tasks, strict=False):
        job.task = task
    return tasks[len(jobs) :]


def _with_dependency(level: Level, task: Task, start: int, jobs: list[Job], rng: Random) -> Task:
    recent = sorted((job for job in jobs if job.finish < start), key=lambda job: -job.finish)
    if not recent or rng.randrange(100) >= level.dependent:
        return task
    chosen = rng.sample(recent[: level.developers], min(len(recent), rng.choice((1, 1, 2))))
    return replace(task, depends_on=tuple(sorted(job.task.id for job in chosen)))


def _with_capacity(developer: Developer, jobs: list[Job], rng: Random) -> Developer:
    largest = max(job.task.effort for job in jobs if job.developer.id == developer.id)
    return replace(developer, capacity=largest + rng.randint(0, 2))


def _block(level: Level, jobs: list[Job], rng: Random) -> dict[int, str]:
    """Block tasks only where the solution has a day's action to spare."""
    taken = {job.start for job in jobs}
    unblocks: dict[int, str] = {}
    for job in rng.sample(jobs, len(jobs)):
        free = [worked for worked in range(1, len(job.days)) if job.days[worked] not in taken]
        if free and len(unblocks) < level.blockers:
            worked = rng.choice(free)
            job.task = replace(job.task, blocks_at=worked * job.developer.pace)
            taken.add(job.days[worked])
            unblocks[job.days[worked]] = job.task.id
    return unblocks
