"""Makes a project, and plants the plan that its score is measured against."""

from dataclasses import dataclass, replace
from random import Random

from project_manager.roadmap.demands import Message
from project_manager.roadmap.efforts import Overruns
from project_manager.roadmap.levels import LEVELS, Level
from project_manager.roadmap.messages import draw_messages
from project_manager.roadmap.project import POINT, Milestone, Person, Project, Task
from project_manager.roadmap.timetable import Timetable
from shipgym.core.data import read_data
from shipgym.core.seeding import Draw

WORK_OVER_CAPACITY = 1.4
PLANTED_SHARE = 0.6
PLANTED_VALUE, OTHER_VALUE = (1.0, 1.6), (0.5, 1.1)
"""For each estimated day: by true efforts, a value would give the overruns away."""
WAITS_SHARE, WAITS_ELSEWHERE_SHARE = 0.3, 0.08
COMPONENTS_IN_A_TEAM = 2
HOLIDAY_EVERY = 25


@dataclass(frozen=True, eq=False)
class Roadmap:
    project: Project
    efforts: dict[str, int]
    """The true ones, in points."""
    overruns: Overruns
    plan: Timetable
    messages: list[Message]

    @property
    def planted_worth(self) -> float:
        return self.plan.worth(self.project.milestones.values())


def generate(draw: Draw) -> Roadmap:
    level, rng = LEVELS[draw.level or 0], draw.rng("roadmap")
    words = read_data(__package__, "words.yaml")
    people = _people(level, rng)
    components = rng.sample(words["components"], 1 + COMPONENTS_IN_A_TEAM * level.teams)
    overruns = Overruns([*people], components, level, rng)
    project, efforts = _work(Project(level.days, people, {}, {}), components, overruns, level, rng)
    plan = _plant(project, efforts, level, rng)
    return Roadmap(
        project, efforts, overruns, plan, draw_messages(plan, level, draw.split, draw.rng("messages"))
    )


def _people(level: Level, rng: Random) -> dict[str, Person]:
    """Everyone has two skills, and each skill is shared."""
    words, days = read_data(__package__, "words.yaml"), range(1, level.days + 1)
    teams, skills = (
        rng.sample(words["teams"], level.teams),
        rng.sample(words["skills"], max(3, level.people // 2)),
    )
    holidays, people = rng.sample(days, level.days // HOLIDAY_EVERY), {}
    for at, name in enumerate(rng.sample(words["people"], level.people)):
        leave = days[rng.choice(days) :][: rng.randint(0, level.days // 12)]
        theirs = (skills[at % len(skills)], skills[(at + 1 + at // len(skills) % 2) % len(skills)])
        people[name] = Person(
            name, teams[at * level.teams // level.people], theirs, frozenset((*holidays, *leave))
        )
    return people


def _work(
    project: Project, components: list[str], overruns: Overruns, level: Level, rng: Random
) -> tuple[Project, dict[str, int]]:
    """Milestones get their values and dates when the plan is planted."""
    words, efforts = read_data(__package__, "words.yaml"), dict[str, int]()
    usual = WORK_OVER_CAPACITY * level.people * level.days / level.tasks - 1
    skills = [skill for person in project.people.values() for skill in person.skills]
    while (count := len(efforts)) < level.tasks:
        size = min(level.tasks - count, rng.randint(2, 3 + level.tasks // 30))
        earlier, id_ = [*efforts], f"M{len(project.milestones) + 1}"
        ids, home = [f"T{count + number + 1}" for number in range(size)], rng.choice(components)
        for at, task_id in enumerate(ids):
            component, skill = home if rng.random() < 0.7 else rng.choice(components), rng.choice(skills)
            estimator = rng.choice(project.able[skill]).name
            # Drawn apart from the task's own overrun, so that its size gives no cause away.
            estimate = max(1, round(usual * rng.uniform(0.45, 1.55) / overruns.mean))
            efforts[task_id] = max(1, round(estimate * overruns.draw(estimator, component)))
            waits = [rng.choice(ids[:at])] if at and rng.random() < WAITS_SHARE else []
            waits += [rng.choice(earlier)] if earlier and rng.random() < WAITS_ELSEWHERE_SHARE else []
            title = f"{rng.choice(words['verbs'])} {rng.choice(words['nouns'])}"
            project.tasks[task_id] = Task(
                task_id, title, id_, component, skill, estimate, estimator, tuple(waits)
            )
        project.milestones[id_] = Milestone(id_, 0, project.days, tuple(ids))
    return project, efforts


def _plant(project: Project, efforts: dict[str, int], level: Level, rng: Random) -> Timetable:
    """Each is due just after it could be done if it came next. The plan takes some, which are worth more."""
    plan = Timetable(project, {task_id: POINT * effort for task_id, effort in efforts.items()})
    for milestone in list(project.milestones.values()):
        longer = plan.with_(milestone)
        end = milestone.finished_on(longer.finished) if longer else None
        is_taken = bool(longer) and (not plan.jobs or rng.random() < PLANTED_SHARE)
        estimate = sum(project.tasks[task].estimate for task in milestone.tasks)
        value = estimate * rng.uniform(*PLANTED_VALUE if is_taken else OTHER_VALUE)
        due = end + rng.randint(1, level.slack) if end else rng.randint(project.days // 2, project.days)
        project.milestones[milestone.id] = replace(
            milestone, value=max(1, round(value)), due=min(due, project.days)
        )
        plan = longer if longer and is_taken else plan
    return plan
