"""What each remedy does to the simulation, wanted or not."""

from collections.abc import Mapping
from dataclasses import dataclass

from log_triage.outages.actions import SETTINGS
from log_triage.outages.clock import BUCKET, start_of
from log_triage.outages.simulation.engine import Simulation
from log_triage.outages.simulation.estate import SLOTS, ZONES
from log_triage.outages.simulation.parameters import Effect, Event
from shipgym.errors import Refusal

RESTART_ERRORS = 0.15
FAILOVER_ERRORS = 0.4
"""These shares of a service's requests fail for one bucket."""
BOUGHT = ("cpu_millicores", "memory_mb", "disk_gb")
"""These can at most be doubled."""
BOUNDS = {"retries": (0, 5), "breaker_pct": (1, 100), "affinity_pct": (0, 100), "max_replicas": (1, SLOTS)}


@dataclass(frozen=True)
class Remedy:
    verb: str
    target: str
    setting: str | None = None
    number: int | None = None

    def __str__(self) -> str:
        arguments = (self.target, self.setting, self.number)
        return f"{self.verb}({', '.join(str(argument) for argument in arguments if argument is not None)})"


def apply(remedy: Remedy, simulation: Simulation, changes: Mapping[str, Event]) -> None:
    """A refusal changes nothing, and depends only on what the catalogue shows."""
    estate, target, number = simulation.estate, remedy.target, remedy.number or 0
    match remedy.verb:
        case "rollback":
            _roll_back(simulation, target, changes)
        case "restart":
            _restart(
                simulation,
                service_named(simulation, target, "gateway", "job", "service", "cache", "database"),
            )
        case "fail_over":
            _fail_over(simulation, service_named(simulation, target, "database", "provider"))
        case "scale":
            _scale(simulation, service_named(simulation, target, "gateway", "job", "service"), number)
        case "set":
            _set(
                simulation,
                service_named(simulation, target, *estate.kinds),
                remedy.setting or "",
                number,
                changes,
            )
        case "drain":
            _drain(simulation, target)
        case "shed":
            if target not in estate.tenants or number > 100:
                raise Refusal(f"Shed 0 to 100 percent of one of {', '.join(estate.tenants)}.")
            simulation.shed[estate.tenants.index(target)] = number / 100


def service_named(simulation: Simulation, name: str, *kinds: str) -> int:
    estate = simulation.estate
    if name not in estate.names:
        raise Refusal(f"There is no service {name[:40]!r}. The services table lists them.")
    if (kind := estate.kinds[service := estate.names.index(name)]) not in kinds:
        raise Refusal(f"{name} is a {kind}, and this works only on a {', '.join(kinds[:-1])} or {kinds[-1]}.")
    return service


def _disturb(simulation: Simulation, service: int, errors: float) -> None:
    now = start_of(simulation.bucket)
    simulation.begin(Event(now, service, (Effect("errors", service, errors),), until=now + BUCKET))


def _clear(simulation: Simulation, service: int, verb: str) -> None:
    for event in [e for e in simulation.active if e.service == service and verb in e.cleared_by]:
        simulation.end(event)


def _replace_replicas(simulation: Simulation, service: int) -> None:
    simulation.parameters.leaked_mb[service] = simulation.parameters.leaked_workers[service] = 0
    _disturb(simulation, service, RESTART_ERRORS)


def _roll_back(simulation: Simulation, name: str, changes: Mapping[str, Event]) -> None:
    if name not in changes:
        raise Refusal(f"There is no change {name[:40]!r}. Give an id from the changes table, such as c1.")
    if (event := changes[name]) not in simulation.active:
        raise Refusal(f"{name} has been undone already.")
    assert event.change and event.service is not None
    simulation.end(event)
    if event.change.setting == "version":
        _replace_replicas(simulation, event.service)


def _restart(simulation: Simulation, service: int) -> None:
    _clear(simulation, service, "restart")
    _replace_replicas(simulation, service)
    simulation.parameters.warmth[service] = 0


def _fail_over(simulation: Simulation, service: int) -> None:
    _clear(simulation, service, "fail_over")
    _disturb(simulation, service, FAILOVER_ERRORS)
    p = simulation.parameters
    p.bloat_ms[service], p.used_gb[service] = 0, simulation.site.parameters.used_gb[service]


def _scale(simulation: Simulation, service: int, replicas: int) -> None:
    if not 1 <= replicas <= SLOTS:
        raise Refusal(f"A service has 1 to {SLOTS} replicas.")
    simulation.parameters.min_replicas[service] = simulation.parameters.max_replicas[service] = replicas


def _set(simulation: Simulation, service: int, name: str, value: int, changes: Mapping[str, Event]) -> None:
    theirs = {e.change.setting: e for e in changes.values() if e.change and e.service == service}
    event, kind = theirs.get(name), simulation.estate.kinds[service]
    if event and event.change and event.change.kind == "flag":
        if bool(value) != (event in simulation.active):
            (simulation.begin if value else simulation.end)(event)
        return
    if kind not in SETTINGS.get(name, ()):
        valid = [setting for setting, kinds in SETTINGS.items() if kind in kinds]
        raise Refusal(f"A {kind} has its flags and these settings: {', '.join(valid)}.")
    low, high = BOUNDS.get(name, (1, value))
    if name in BOUGHT:
        first = (
            event.change.old if event and event.change else getattr(simulation.site.parameters, name)[service]
        )
        high = 2 * int(first)
    if not low <= value <= high:
        raise Refusal(f"{name} must be from {low} to {high}." if high else f"{name} must be at least {low}.")
    getattr(simulation.parameters, name)[service] = value


def _drain(simulation: Simulation, name: str) -> None:
    estate = simulation.estate
    if name in ZONES:
        simulation.drained |= estate.zone_of == ZONES.index(name)
    elif name in estate.hosts:
        simulation.drained |= estate.host_of == estate.hosts.index(name)
    else:
        raise Refusal(f"Drain one of {', '.join(ZONES)}, or of {estate.hosts[0]} to {estate.hosts[-1]}.")
