"""What a policy makes of the board: the project, and how much work is really left."""

from collections import defaultdict
from math import exp, log

from project_manager.models import RoadmapView
from project_manager.roadmap.project import POINT, Milestone, Person, Project, Task

SWEEPS = 8
DOUBT = 0.4
"""A cause's factor is drawn towards the common one as if by this many more tasks."""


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
    common, factors = _overruns(board) if learns else (0, {})
    left = {}
    for task in board.tasks:
        overrun = exp(
            common + factors.get(("by", task.estimator), 0) + factors.get(("in", task.component), 0)
        )
        left[task.id] = max(1, round(POINT * ((task.effort or round(task.estimate * overrun)) - task.spent)))
    return left


def _overruns(board: RoadmapView) -> tuple[float, dict[tuple[str, str], float]]:
    """Ridge regression of the log of each known overrun on its estimator and its component."""
    cases = [
        ((("by", t.estimator), ("in", t.component)), log(t.effort / t.estimate))
        for t in board.tasks
        if t.effort
    ]
    if not cases:
        return 0, {}
    common, factors, by_cause = 0.0, defaultdict[tuple[str, str], float](float), defaultdict(list)
    for causes, overrun in cases:
        for cause, other in (causes, causes[::-1]):
            by_cause[cause].append((other, overrun))
    for _ in range(SWEEPS):
        common = sum(overrun - factors[one] - factors[other] for (one, other), overrun in cases) / len(cases)
        for cause, theirs in by_cause.items():
            factors[cause] = sum(overrun - common - factors[other] for other, overrun in theirs) / (
                len(theirs) + DOUBT
            )
    return common, factors
