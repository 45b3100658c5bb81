"""The score sheet. Nothing is paid before the end."""

from typing import cast

from log_triage.incidents import rewards
from log_triage.incidents.starter.generator import Drill
from log_triage.incidents.world import World
from shipgym.core.models import ResetOptions
from shipgym.core.rewards import FinalMark, ScoreSheet

REMEDY_SHARE = 0.5
"""Of the score, on a level that asks for a remedy. The rest is for the cause."""


def weights(world: World) -> dict[str, float]:
    remedy = REMEDY_SHARE * cast(Drill, world.incident).rung.remedy
    return {"cause": 1 - remedy, "remedy": remedy}


def marks(world: World) -> dict[str, float]:
    right = rewards.shares_right(world)
    return {name: weight * right[name] for name, weight in weights(world).items()}


def score(world: World) -> float:
    return sum(marks(world).values())


def score_sheet(options: ResetOptions) -> ScoreSheet:
    return ScoreSheet(cause=FinalMark("cause", marks), remedy=FinalMark("remedy", marks))
