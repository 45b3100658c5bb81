"""The rule book: what each action does, and how the incident moves on in a minute."""

from collections.abc import Iterable
from random import Random

from log_triage.incidents import logs, symptoms
from log_triage.incidents.generator import Incident
from log_triage.incidents.graph import Service
from log_triage.incidents.world import World
from log_triage.models import REMEDIES, SEVERITIES, TEAMS, LogTriageAction
from shipgym.errors import Refusal

ONSET_MINUTES = 4
"""The fault builds up over these before the page."""
RECOVERY = 0.35
"""What each minute leaves of a fault that is cured, or of planned work that is called off."""
HARM = 1.4
DISRUPTIVE = ("restart", "failover", "rollback")
DISRUPTION_MINUTES = 2


def begin(incident: Incident, rng: Random) -> World:
    world = World(incident, rng, minute=0)
    for world.minute in range(1 - ONSET_MINUTES, 1):
        world.intensity = world.workload = 1 + world.minute / ONSET_MINUTES
        symptoms.measure(world)
    world.logs = logs.screen(world, first=True)
    return world


def play(world: World, action: LogTriageAction) -> None:
    """Take an action and let a minute pass."""
    value = (action.value or "").strip().lower()
    world.feedback = _carry_out(world, action.action_type, value)
    _pass_minute(world)
    if action.action_type != "request_more_logs":
        world.logs = logs.screen(world, first=False)
    else:
        world.logs = logs.traces(world) if value == "all" else logs.detail(world, _service(world, value))


def lose_minute(world: World, refused: LogTriageAction | None) -> None:
    world.feedback = ""
    _pass_minute(world)
    world.logs = logs.screen(world, first=False)


def _pass_minute(world: World) -> None:
    world.minute += 1
    worse, cured = 1 + world.incident.level.growth, world.cured_at is not None
    world.intensity *= RECOVERY if cured else worse
    # If planned work ended by the clock, waiting would show which suspect is the fault.
    world.workload *= RECOVERY if cured or world.closed_as else worse
    symptoms.measure(world)


def _carry_out(world: World, action_type: str, value: str) -> str:
    """No feedback here depends on whether the agent is right."""
    match action_type:
        case "request_more_logs":
            world.inspected.append(value if value == "all" else _service(world, value).name)
            return f"Logs of {value}."
        case "identify_root_cause":
            if world.blamed:
                raise Refusal(f"You already blamed {world.blamed.name}, and the first answer counts.")
            world.blamed = _service(world, value)
            return f"Root cause recorded as {value}."
        case "classify_severity":
            if world.severity:
                raise Refusal(f"You already said {world.severity}, and the first answer counts.")
            world.severity = _one_of("severity", f"P{value.removeprefix('p')}", SEVERITIES.values())
            return f"Severity recorded as {world.severity}."
        case "escalate":
            team = _one_of("team", value.replace("_", "-").removesuffix("-team") + "-team", TEAMS)
            if team in world.paged:
                raise Refusal(f"{team} has already been paged.")
            world.paged.append(team)
            return f"Paged {team}."
        case "remediate":
            return _remediate(world, value)
    world.closed_as = action_type
    return "Closed as a false alarm." if action_type == "ignore" else "Closed as resolved."


def _remediate(world: World, value: str) -> str:
    written, colon, name = value.partition(":")
    if not colon:
        raise Refusal(f"Write a remedy as REMEDY:service, such as restart:{world.incident.graph[0].name}.")
    remedy, service = (
        _one_of("remedy", written.strip().replace("_", "-"), REMEDIES),
        _service(world, name.strip()),
    )
    world.remedies.append(f"{remedy}:{service.name}")
    cause = world.incident.cause
    ailing = cause.fault if cause and cause.service is service and world.cured_at is None else None
    if ailing and remedy in ailing.cures:
        world.cured_at = world.minute + 1
    elif ailing and remedy in ailing.harms:
        world.intensity *= HARM
    elif remedy in DISRUPTIVE:
        world.disrupted[service] = world.minute + 1 + DISRUPTION_MINUTES
    return f"Applied {remedy} to {service.name}."


def _service(world: World, name: str) -> Service:
    services = world.incident.by_name
    return services[_one_of("service", name, services)]


def _one_of(what: str, value: str, valid: Iterable[str]) -> str:
    if value not in valid:
        raise Refusal(f"There is no such {what}. Choose from: {', '.join(valid)}.")
    return value
