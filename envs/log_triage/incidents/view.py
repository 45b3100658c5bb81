"""The text that a model reads."""

from datetime import timedelta

from log_triage.incidents import rewards
from log_triage.incidents.graph import Service
from log_triage.incidents.logs import NOTABLE_ERRORS, NOTABLE_SLOWDOWN
from log_triage.incidents.world import Line, World
from log_triage.models import REMEDIES, LogTriageAction

MAX_ALERTS_SHOWN = 5
SECOND = timedelta(seconds=1)

RULES = f"""\
At most one service is faulty. Its trouble spreads to its callers, and sometimes to its callees, so read a \
suspect's own logs. Planned work looks alike from outside, but it and passing blips are not faults: if \
there is nothing else, blame nobody and ignore the page. Planned work stops after a cure or the close.
Severity follows the most important gateway that depends on the faulty service: P1 revenue, P2 customer, \
P3 internal. Page the faulty service's owner, or for an attack only security-team.
Remedies: {"; ".join(f"{remedy} for {use}" for remedy, use in REMEDIES.items())}.
Score, told at the end: {", ".join(f"{name} {weight}" for name, weight in rewards.WEIGHTS.items())}; \
without the cause, the rest x{rewards.WITHOUT_CAUSE}. Speed needs a cure, in full by step {{par}}, and then \
resolve with no service still knocked over by a remedy. A wrong page costs {rewards.WRONG_PAGE_COST} and a \
needless remedy {rewards.NEEDLESS_REMEDY_COST}, and can do harm. Ignoring a false alarm scores 1 \
({rewards.BLAMED_FALSE_ALARM} after blaming a service), and a real fault 0."""


def briefing(world: World) -> str:
    incident = world.incident
    lines = [
        f"You are on call for {incident.id}, with {incident.level.max_steps} steps of a minute each.",
        RULES.format(par=incident.level.par),
        LogTriageAction.manual(),
        "Services (name, kind, owner, usual p99 ms > what it calls):",
        *map(_service_row, incident.by_name.values()),
        update(world),
    ]
    return "\n".join(lines)


def update(world: World) -> str:
    if world.over:
        return f"{world.feedback} {_outcome(world)}".strip()
    alerts = active_alerts(world)
    more = f" (+{len(alerts) - MAX_ALERTS_SHOWN} more)" if len(alerts) > MAX_ALERTS_SHOWN else ""
    unusual = [
        f"{service.name} {health.slowdown:.1f}x"
        + (f" {health.errors:.0%}" if health.errors >= NOTABLE_ERRORS else "")
        for service in world.incident.by_name.values()
        if (health := world.health[service]).slowdown >= NOTABLE_SLOWDOWN or health.errors >= NOTABLE_ERRORS
    ]
    lines = [
        f"{world.feedback} {world.incident.level.max_steps - world.minute} steps left.".strip(),
        f"Alerts: {'; '.join(alerts[:MAX_ALERTS_SHOWN]) or 'none'}{more}",
        f"Unusual (p99 against usual, errors): {'; '.join(unusual) or 'none'}",
        *[_log_row(world, line) for line in world.logs],
    ]
    return "\n".join(lines)


def active_alerts(world: World) -> list[str]:
    alerts = sorted([(alert.since, alert.what, service.name) for service, alert in world.alerts.items()])
    return [f"{name}: {what}, {world.minute - since + 1} min" for since, what, name in alerts]


def timestamp(world: World, second: int) -> str:
    return f"{(world.incident.paged_at + second * SECOND).isoformat()}Z"


def _service_row(service: Service) -> str:
    kind = f"{service.audience} gateway" if service.kind == "gateway" else service.kind
    calls = " ".join(sorted(callee.name for callee, _ in service.calls))
    return f"{service.name} {kind} {service.owner.removesuffix('-team')} {service.usual_latency}" + (
        f" > {calls}" if calls else ""
    )


def _log_row(world: World, line: Line) -> str:
    request = f" req={line.request_id} {line.latency_ms}ms" if line.request_id else ""
    clock = (world.incident.paged_at + line.second * SECOND).time()
    return f"{clock} {line.level} {line.service} {line.message}{request}"


def _outcome(world: World) -> str:
    cause = world.incident.cause
    if cause is None:
        return "It was a false alarm."
    return f"It was a {cause.severity}: {cause.fault.name.replace('_', ' ')} in {cause.service.name}."
