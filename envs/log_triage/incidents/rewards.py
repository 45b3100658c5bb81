"""The score sheet. Only time is charged before the end, or a reward would say what is right."""

from math import fsum

from log_triage.incidents.world import World
from shipgym.core.models import ResetOptions
from shipgym.core.rewards import FinalMark, RewardPart, ScoreSheet

WEIGHTS = {"cause": 0.3, "remedy": 0.3, "severity": 0.15, "team": 0.15, "speed": 0.1}
WITHOUT_CAUSE = 0.15
"""Multiplies the other marks when the cause is wrong or missing."""
WRONG_PAGE_COST = 0.1
NEEDLESS_REMEDY_COST = 0.35
"""More than a cure earns, or trying remedies until something recovers would replace reading the logs."""
BLAMED_FALSE_ALARM = 0.5
"""The mark for ignoring a false alarm after blaming a service for it."""
MINUTE_COST = 0.004

PARTS = (*WEIGHTS, "mistakes")


def marks(world: World) -> dict[str, float]:
    """The parts of the score."""
    cause = world.incident.cause
    earned = dict.fromkeys(PARTS, 0.0)
    if cause is None and world.closed_as == "ignore":
        earned["cause"] = BLAMED_FALSE_ALARM if world.blamed else 1.0
    elif cause is not None and world.closed_as != "ignore":
        right = shares_right(world)
        scale = 1.0 if right["cause"] else WITHOUT_CAUSE
        earned |= {name: WEIGHTS[name] * share * scale for name, share in right.items()}
    wrong_pages = sum(cause is None or team != cause.team for team in world.paged)
    needless = len(world.remedies) - (world.cured_at is not None)
    earned["mistakes"] = -min(
        fsum(earned.values()), WRONG_PAGE_COST * wrong_pages + NEEDLESS_REMEDY_COST * needless
    )
    return earned


def shares_right(world: World) -> dict[str, float]:
    """For a real fault, how much of each mark's work was done."""
    cause = world.incident.cause
    assert cause is not None
    return {
        "cause": world.blamed is cause.service,
        "remedy": world.cured_at is not None,
        "severity": world.severity == cause.severity,
        "team": cause.team in world.paged,
        "speed": _speed(world),
    }


def _speed(world: World) -> float:
    level = world.incident.level
    if world.cured_at is None or world.closed_as != "resolve" or world.knocked_over:
        return 0.0
    return min(1.0, (level.max_steps - world.cured_at) / (level.max_steps - level.par))


def score(world: World) -> float:
    return fsum(marks(world).values())


class Mark(FinalMark):
    def __init__(self, name: str) -> None:
        super().__init__(name, marks)


class Waiting(RewardPart[World]):
    """The only shaping."""

    def earned(self, world: World) -> float:
        return -MINUTE_COST * world.minute


def score_sheet(options: ResetOptions) -> ScoreSheet:
    return ScoreSheet(**{name: Mark(name) for name in PARTS}, waiting=Waiting())
