"""The one model of how latency and errors travel along the graph. Metrics, alerts and logs all read it."""

from log_triage.incidents.graph import Service
from log_triage.incidents.world import Alert, Health, World
from log_triage.models import Status

BACKGROUND_ERRORS = 0.002
JITTER = 0.04
PUSHED_LOAD = 0.5
"""A callee's extra slowdown, for each unit of its caller's own."""
TIMEOUTS_PER_SLOWDOWN = 0.45
MAX_TIMEOUTS = 0.6
RETRY_SLOWDOWN = 4.0
"""What waiting out a time-out and trying again adds to a caller's latency."""
BLIP_MINUTES = range(-3, -1)
DISRUPTION_ERRORS = 0.4

DEGRADED_ERRORS, DOWN_ERRORS, DEGRADED_SLOWDOWN, GATEWAY_SLOWDOWN = 0.02, 0.5, 2.0, 1.2
ALERT_LINGERS = 2


def measure(world: World) -> None:
    """Work out this minute's health, callees first, and then the alerts."""
    incident, health, random = world.incident, world.health, world.rng.random
    errors, slowdowns = _own_troubles(world)
    patience = incident.level.patience
    # This runs for every call in the graph each minute, and comparisons are faster than `min` and `max`.
    for service in reversed(incident.graph):
        succeeds = 1.0 - errors.get(service, 0.0)
        inherited = 0.0
        for callee, share in service.calls:
            below = health[callee]
            lost = below.errors + below.timeouts
            succeeds *= 1.0 - share * (lost if lost < 1.0 else 1.0)
            delay = share * (below.slowdown - 1.0 + RETRY_SLOWDOWN * below.timeouts)
            if delay > inherited:
                inherited = delay
        own = slowdowns.get(service, 1.0)
        health[service] = Health(
            1.0 - succeeds * (1.0 - BACKGROUND_ERRORS * random()),
            (own + inherited) * (1.0 + JITTER * (2.0 * random() - 1.0)),
            min(MAX_TIMEOUTS, TIMEOUTS_PER_SLOWDOWN * (own - patience)) if own > patience else 0.0,
        )
    _raise_alerts(world)


def _own_troubles(world: World) -> tuple[dict[Service, float], dict[Service, float]]:
    incident, cause = world.incident, world.incident.cause
    errors = dict.fromkeys(world.knocked_over, DISRUPTION_ERRORS)
    if incident.blip and world.minute in BLIP_MINUTES:
        errors[incident.blip] = DOWN_ERRORS
    strains = [
        (s, (work.slowdown - 1) * world.workload, work.pushes_load) for s, work in incident.busy.items()
    ]
    if cause:
        errors[cause.service] = min(1.0, errors.get(cause.service, 0.0) + cause.errors * world.intensity)
        strains.append((cause.service, (cause.slowdown - 1) * world.intensity, cause.fault.pushes_load))
    slowdowns: dict[Service, float] = {}
    for service, extra, pushes_load in strains:
        slowdowns[service] = slowdowns.get(service, 1.0) + extra
        for callee, _ in service.calls if pushes_load else ():
            slowdowns[callee] = slowdowns.get(callee, 1.0) + PUSHED_LOAD * extra
    return errors, slowdowns


def _raise_alerts(world: World) -> None:
    alerts, minute = world.alerts, world.minute
    for service in world.incident.graph:
        health = world.health[service]
        if health.errors >= DEGRADED_ERRORS:
            what = "errors"
        elif health.slowdown >= (GATEWAY_SLOWDOWN if service.kind == "gateway" else DEGRADED_SLOWDOWN):
            what = "latency"
        else:
            if service in alerts and minute - alerts[service].last_true > ALERT_LINGERS:
                del alerts[service]
            continue
        if alert := alerts.get(service):
            alert.what, alert.last_true = what, minute
        else:
            alerts[service] = Alert(what, minute, minute)


def status(health: Health) -> Status:
    if health.errors >= DOWN_ERRORS:
        return "down"
    return "degraded" if health.errors >= DEGRADED_ERRORS or health.slowdown >= DEGRADED_SLOWDOWN else "up"
