"""What the agent is told once the incident is over."""

from log_triage.incidents import rewards
from log_triage.incidents.world import World
from shipgym.core.models import Debrief

MISSES = {
    "cause": "The faulty service was not blamed.",
    "remedy": "The fault was not cured.",
    "severity": "The severity was wrong or missing.",
    "team": "The right team was not paged.",
    "speed": "It was not cured early and then resolved.",
}


def tags(world: World) -> dict[str, str]:
    cause = world.incident.cause
    if cause is None:
        return {"fault": "false_alarm"}
    return {"fault": cause.fault.name, "service_kind": cause.service.kind, "severity": cause.severity}


def debrief(world: World) -> Debrief:
    incident, marks = world.incident, rewards.marks(world)
    mistakes = {"Wrong pages and needless remedies.": -marks["mistakes"]}
    planned = sorted(service.name for service in incident.busy)
    decoys = f" The load on {', '.join(planned)} was planned work." if planned else ""
    if (cause := incident.cause) is None:
        blip = f" {incident.blip.name} had failed briefly, and recovered." if incident.blip else ""
        miss = "A service was blamed." if world.closed_as == "ignore" else "The page was not ignored."
        return Debrief.of(
            f"Nothing was faulty.{blip}{decoys}",
            "Blame nobody, page nobody, and ignore the page.",
            {miss: 1 - marks["cause"], **mistakes},
        )
    name = cause.service.name
    return Debrief.of(
        f"{name} had a fault, which its own logs showed: {cause.fault.name.replace('_', ' ')}.{decoys}",
        f"Apply {cause.fault.cures[0]}:{name} by step {incident.level.par}, blame {name}, "
        f"say {cause.severity}, page {cause.team}, and resolve.",
        _misses(world) | mistakes,
    )


def _misses(world: World) -> dict[str, float]:
    if world.closed_as == "ignore":
        return {"A real fault was ignored.": 1.0}
    right, marks = rewards.shares_right(world), rewards.marks(world)
    lost = {name: weight * (1 - right[name]) for name, weight in rewards.WEIGHTS.items()}
    # Without the cause, most of the other marks go too.
    lost["cause"] = 1 - sum(marks[name] + (name != "cause") * lost[name] for name in lost)
    hasty = world.cured_at is not None and world.closed_as == "resolve" and world.knocked_over
    misses = MISSES | {"speed": "It was resolved with a service still knocked over."} if hasty else MISSES
    return {misses[name]: cost for name, cost in lost.items()}
