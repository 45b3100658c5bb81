"""Writes log lines that agree with the current health of each service."""

from collections.abc import Sequence
from operator import attrgetter

from log_triage.incidents.blanks import Blanks
from log_triage.incidents.data import words
from log_triage.incidents.graph import Service
from log_triage.incidents.world import Line, World
from log_triage.models import Level

FIRST_SCREEN, LATER_SCREEN, DETAILED_SCREEN = 9, 3, 8
SCREEN_HOPS = 2
"""The screen shows only the top of each request; the rest has to be asked for."""
SIGNS_SHOWN = 2
NOTABLE_SLOWDOWN, NOTABLE_ERRORS = 1.15, 0.01
BY_TIME = attrgetter("second")


def screen(world: World, first: bool) -> list[Line]:
    incident, size = world.incident, FIRST_SCREEN if first else LATER_SCREEN
    lines = [line for service in incident.deployed if first for line in _deploy(world, service)]
    if incident.cause and incident.level.signs_on_screen:
        lines += _signs(world, incident.cause.service)[: SIGNS_SHOWN if first else 1]
    noise = round(size * incident.level.noise)
    lines += _requests(world, max(1, size - noise - len(lines)), SCREEN_HOPS)
    return sorted(
        lines + [_noise(world, world.rng.choice(incident.graph)) for _ in range(noise)], key=BY_TIME
    )


def traces(world: World) -> list[Line]:
    return sorted(_requests(world, DETAILED_SCREEN, hops=len(world.incident.graph)), key=BY_TIME)


def detail(world: World, service: Service) -> list[Line]:
    incident = world.incident
    # Signs are kept just as planned work is, so that reading twice does not tell the two apart.
    signs = _signs(world, service)
    lines = _logged_once(world, service, "signs", signs) if signs else []
    if service in incident.busy:
        lines += _planned_work(world, service)
    if service is incident.blip:
        lines += _logged_once(world, service, "blip", [_said(world, service, "WARN", words()["blip"], -60)])
    if service in incident.deployed:
        lines += _deploy(world, service)
    for _ in range(2):
        lines += _request(world, service, hops=1)
    # Always as many lines, so that they have to be read rather than counted.
    return sorted(lines + [_noise(world, service) for _ in range(DETAILED_SCREEN - len(lines))], key=BY_TIME)


def _logged_once(world: World, service: Service, event: str, lines: list[Line]) -> list[Line]:
    """Whoever looks again finds the lines that were there the first time."""
    return list(world.events.setdefault((service, event), lines))


def _deploy(world: World, service: Service) -> list[Line]:
    return _logged_once(world, service, "deploy", [_said(world, service, "INFO", words()["deploy"], -600)])


def _planned_work(world: World, service: Service) -> list[Line]:
    if world.cured_at is not None:
        line = _said(world, service, "WARN", words()["called_off"], 60 * world.cured_at)
        return _logged_once(world, service, "called off", [line])
    notes = world.rng.sample(words()["planned_work"], SIGNS_SHOWN)
    return _logged_once(world, service, "plan", [_said(world, service, "WARN", [note]) for note in notes])


def _signs(world: World, service: Service) -> list[Line]:
    cause = world.incident.cause
    if cause is None or service is not cause.service or world.cured_at is not None:
        return []
    level: Level = "ERROR" if world.incident.level.signs_on_screen else "WARN"
    return [_said(world, service, level, [sign]) for sign in world.rng.sample(cause.fault.signs, SIGNS_SHOWN)]


def _requests(world: World, most: int, hops: int) -> list[Line]:
    """Sampled as a tracing system does: bad requests are far more likely to be kept."""
    gateways = [service for service in world.incident.graph if service.kind == "gateway"]
    weights = [0.05 + _badness(world, gateway) for gateway in gateways]
    lines: list[Line] = []
    while len(lines) < most:
        lines += _request(world, world.rng.choices(gateways, weights)[0], hops)
    return lines


def _request(world: World, service: Service, hops: int) -> list[Line]:
    """One request's lines, from the deepest service that is shown up to the first."""
    rng, health = world.rng, world.health
    request_id, second = f"{rng.getrandbits(16):04x}", _now(world)
    fails = health[service].errors >= NOTABLE_ERRORS and rng.random() < 0.5 + health[service].errors
    path = []
    for _ in range(hops):
        callee = _to_blame(world, service, fails)
        level, phrases = _outcome(world, service, callee, fails)
        path.append((service, level, _worded(world, service, phrases, callee)))
        if callee is None:
            break
        # A callee that was given up on finishes the request itself, late.
        fails = fails and health[callee].errors > health[callee].timeouts
        service = callee
    # Below its 99th percentile, and each caller waits for its callee.
    share = (0.2 if path[-1][1] == "INFO" else 0.7) + 0.3 * rng.random()
    lines: list[Line] = []
    for service, level, message in reversed(path):
        usual = round(share * service.usual_latency * health[service].slowdown)
        latency = max(usual, (lines[-1].latency_ms or 0) + 1) if lines else usual
        lines.append(Line(second, level, service.name, request_id, message, latency))
    return lines


def _to_blame(world: World, service: Service, fails: bool) -> Service | None:
    """The callee that made this request fail or dawdle, if one did."""
    suspects, weights = [], []
    for callee, _ in service.calls:
        health = world.health[callee]
        weight = health.errors + health.timeouts if fails else health.slowdown - 1
        if weight >= (NOTABLE_ERRORS if fails else NOTABLE_SLOWDOWN - 1):
            suspects.append(callee)
            weights.append(weight)
    return world.rng.choices(suspects, weights)[0] if suspects else None


def _outcome(
    world: World, service: Service, callee: Service | None, fails: bool
) -> tuple[Level, Sequence[str]]:
    style = words()["styles"][service.style]
    if callee and fails:
        return "ERROR", style["timeout" if world.health[callee].slowdown >= NOTABLE_SLOWDOWN else "failed"]
    if callee:
        return "WARN", style["slow"]
    if fails:
        return "ERROR", words()["own_failure"]
    if world.health[service].slowdown >= NOTABLE_SLOWDOWN:
        return "WARN", words()["own_delay"]
    return "INFO", style["ok"]


def _badness(world: World, service: Service) -> float:
    health = world.health[service]
    return 5 * health.errors + max(0.0, health.slowdown - 1)


def _noise(world: World, service: Service) -> Line:
    # Noise of a service's own kind, such as a healthy heap, could contradict what ails it.
    is_well = (
        world.health[service].slowdown < NOTABLE_SLOWDOWN and world.health[service].errors < NOTABLE_ERRORS
    )
    level, phrase = world.rng.choice(
        words()["noise"][world.rng.choice(("any", service.kind)) if is_well else "any"]
    )
    return _said(world, service, level, [phrase])


def _said(
    world: World, service: Service, level: Level, phrases: Sequence[str], at: int | None = None
) -> Line:
    second = _now(world) if at is None else at - world.rng.randrange(60)
    return Line(second, level, service.name, None, _worded(world, service, phrases))


def _worded(world: World, service: Service, phrases: Sequence[str], callee: Service | None = None) -> str:
    blanks = Blanks(world, service, callee=callee.name if callee else "")
    blanks["message"] = world.rng.choice(phrases).format_map(blanks)
    return str(words()["styles"][service.style]["wrap"].format_map(blanks))


def _now(world: World) -> int:
    return 60 * world.minute - int(60 * world.rng.random())
