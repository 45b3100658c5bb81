"""The text that a model reads. It states only the rules that its level can meet."""

from typing import cast

from log_triage.incidents.starter.actions import REMEDY_LIST
from log_triage.incidents.starter.generator import Drill
from log_triage.incidents.starter.rewards import REMEDY_SHARE
from log_triage.incidents.world import World

SPREADS = "Trouble spreads from a service to those that call it."
PLANNED = "Planned work looks the same but is no fault; a service's own log tells which it is."


def briefing(world: World) -> str:
    drill = cast(Drill, world.incident)
    level = drill.rung
    if level.remedy:
        goal = (
            f"Score {1 - REMEDY_SHARE} for naming the one faulty service, and {REMEDY_SHARE} for curing it."
        )
    else:
        goal = "Score 1 for naming the one faulty service." if level.chain > 1 else drill.goal
    rules = [
        goal,
        *[SPREADS] * (level.chain > 1),
        *[PLANNED, f"You have {level.max_steps} steps."] * level.planned_work,
        *[f"You get one remedy: {REMEDY_LIST}."] * level.remedy,
    ]
    return "\n".join([" ".join(rules), *(line.message for line in world.logs), level.action_cls.manual()])


def update(world: World) -> str:
    said = [line.message for line in world.logs] or [world.feedback]
    left = [] if world.over else [f"{world.incident.level.max_steps - world.minute} steps left."]
    return "\n".join(filter(None, [*said, *left])) or "The incident is closed."
