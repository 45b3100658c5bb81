"""What a policy makes of the board: the project, and how much work is really left."""

from collections import defaultdict
from math import exp, log

from project_manager.models import RoadmapView
from project_manager.roadmap.project import POINT, Milestone, Person, Project, Task

Cause = tuple[str, str]

SWEEPS = 5
FACTORS = tuple(map(log, (1.5, 1.7, 1.9, 2.1)))
USUAL_CHANCE, SLIGHT_CHANCE = 0.32, 0.02
"""That a person or a component overruns, before any report. It is slight in the smallest projects."""
LUCK = 0.17
"""The standard deviation of the log of an overrun whose causes are known."""


def project_of(board: RoadmapView, days: int) -> Project:
    people = [
        Person(p.name, p.team, tuple(p.skills), frozenset(p.away), round(POINT * p.pace))
        for p in board.people
    ]
    tasks = [
        Task(t.id, t.title, t.milestone, t.component, t.skill, t.estimate, t.estimator, tuple(t.depends_on))
        for t in board.tasks
    ]
    milestones = {m.id: Milestone(m.id, m.value, m.due, tuple(m.tasks)) for m in board.milestones}
    return Project(days, {p.name: p for p in people}, {t.id: t for t in tasks}, milestones)


def work_left(board: RoadmapView, learns: bool) -> dict[str, int]:
    """In hundredths. A reported effort is always believed."""
    factors, left = _overruns(board) if learns else defaultdict(float), {}
    for task in board.tasks:
        overrun = exp(factors["by", task.estimator] + factors["in", task.component])
        left[task.id] = max(1, round(POINT * ((task.effort or round(task.estimate * overrun)) - task.spent)))
    return left


def _overruns(board: RoadmapView) -> dict[Cause, float]:
    """The expected log of each cause's factor, by Bayes' rule for one cause at a time."""
    cases = defaultdict[Cause, list[tuple[Cause, float]]](list)
    for task in board.tasks:
        if task.effort:
            by, within, overrun = ("by", task.estimator), ("in", task.component), task.effort / task.estimate
            cases[by].append((within, log(overrun)))
            cases[within].append((by, log(overrun)))
    chances = {
        "by": USUAL_CHANCE if len(board.people) > 3 else SLIGHT_CHANCE,
        "in": USUAL_CHANCE if len({person.team for person in board.people}) > 1 else SLIGHT_CHANCE,
    }
    causes = {cause for task in board.tasks for cause in (("by", task.estimator), ("in", task.component))}
    factors = {cause: _expected([], chances[cause[0]]) for cause in causes}
    # Doubting the evidence at first keeps one cause from taking all the blame for being asked first.
    for doubt in range(SWEEPS, 0, -1):
        for cause, theirs in cases.items():
            unexplained = [overrun - factors[other] for other, overrun in theirs]
            factors[cause] = _expected(unexplained, chances[cause[0]], doubt)
    return factors


def _expected(unexplained: list[float], chance: float, doubt: float = 1) -> float:
    prior = {0.0: 1 - chance} | dict.fromkeys(FACTORS, chance / len(FACTORS))
    errors = {f: sum((seen - f) ** 2 for seen in unexplained) / (2 * doubt * LUCK**2) for f in prior}
    least = min(errors.values())
    weights = {factor: before * exp(least - errors[factor]) for factor, before in prior.items()}
    return sum(factor * weight for factor, weight in weights.items()) / sum(weights.values())
