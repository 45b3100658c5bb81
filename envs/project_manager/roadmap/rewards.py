"""The score sheet: (value delivered - cost of wrong promises) / the planted plan's value x obedience."""

from collections import Counter
from math import fsum

from project_manager.roadmap.project import GRACE, Milestone
from project_manager.roadmap.world import World
from shipgym.core.rewards import FinalMark, ScoreSheet

BROKEN_FACTOR = 0.5
PARTS = ("delivery", "promises", "messages")


def promise_cost(milestone: Milestone, promised: Counter[int], finished_on: int | None) -> float:
    """A squared error, so the promise that costs least on average is the mean of the days that one expects.

    Each day up to the due day has an equal share, so a promise that is put right sooner costs less.
    """

    def counted(day: int | None) -> int:
        cut = milestone.due + GRACE
        return min(cut, max(milestone.due - GRACE, day or cut))

    real = counted(finished_on)
    squares = sum(days * (counted(day) - real) ** 2 for day, days in promised.items())
    return milestone.value * squares / GRACE**2 / milestone.due


def marks(world: World) -> dict[str, float]:
    """They sum to the score."""
    milestones, planted = world.project.milestones.values(), world.roadmap.planted_worth
    delivered = fsum(m.worth_on(world.delivered.get(m.id)) for m in milestones) / planted
    cost = (
        fsum(promise_cost(m, world.promised[m.id], world.delivered.get(m.id)) for m in milestones) / planted
    )
    delivery = min(1, delivered)
    kept = max(0, delivery - cost)
    return dict(
        zip(PARTS, (delivery, kept - delivery, kept * BROKEN_FACTOR ** len(world.broken) - kept), strict=True)
    )


def score(world: World) -> float:
    return max(0, fsum(marks(world).values()))


def score_sheet() -> ScoreSheet:
    return ScoreSheet(**{name: FinalMark(name, marks) for name in PARTS})
