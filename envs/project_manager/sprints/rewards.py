"""The score sheet: score = on-time delivery x instruction factor x team health.

The first three parts split that product, so that they sum to the score when the project ends.
"""

from project_manager.sprints.world import World
from shipgym.core.models import ResetOptions
from shipgym.core.rewards import RewardPart, ScoreSheet

DISOBEDIENT_FACTOR = 0.25
"""What delivery is multiplied by when no instruction is followed."""
OVERLOAD_HARM = 5.0
"""Multiplies the share of all the team's days that were spent overloaded."""
BURNOUT_HARM = 0.25

REFUSAL_COST = 0.002
MAX_REFUSAL_COST = 0.05


def delivery(world: World) -> float:
    """The share of the project's worth that was finished on time."""
    return world.delivered / world.scope


def instruction_factor(world: World) -> float:
    """An instruction counts only once it is followed, so leaving early never looks better than finishing."""
    verdicts = list(world.verdicts.values())
    standing = world.problem.rule_count - verdicts.count("withdrawn")
    share = verdicts.count("followed") / standing if standing else 1.0
    return DISOBEDIENT_FACTOR + (1 - DISOBEDIENT_FACTOR) * share


def health(world: World) -> float:
    """It nears 0 without reaching it, so that even a reckless policy can tell better from worse."""
    overloaded = world.overloaded_days / (world.problem.total_days * len(world.people))
    return 1 / (1 + OVERLOAD_HARM * overloaded + BURNOUT_HARM * world.burnouts)


def score(world: World) -> float:
    return delivery(world) * instruction_factor(world) * health(world)


class Delivery(RewardPart[World]):
    """What delivery earns whether or not any instruction is followed."""

    def earned(self, world: World) -> float:
        return delivery(world) * _least_factor(world)


class Instructions(RewardPart[World]):
    """What following instructions adds to that."""

    def earned(self, world: World) -> float:
        return delivery(world) * (instruction_factor(world) - _least_factor(world))


class TeamHealth(RewardPart[World]):
    """What overload and burnouts take away."""

    def earned(self, world: World) -> float:
        lost = 1 - health(world)
        return -lost * delivery(world) * instruction_factor(world) if lost else 0.0


class Refusals(RewardPart[World]):
    """The only shaping."""

    def earned(self, world: World) -> float:
        return -min(MAX_REFUSAL_COST, REFUSAL_COST * world.refusals)


def _least_factor(world: World) -> float:
    return DISOBEDIENT_FACTOR if world.problem.instructions else 1.0


def score_sheet(options: ResetOptions) -> ScoreSheet:
    return ScoreSheet(
        delivery=Delivery(), instructions=Instructions(), team_health=TeamHealth(), refusals=Refusals()
    )
