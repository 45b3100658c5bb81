"""Turns a kind of fault into an event at one place, with one strength."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from log_triage.outages.clock import PAGE, bucket_of
from log_triage.outages.faults.kinds import Kind
from log_triage.outages.simulation.estate import ENDPOINTS, TENANTS, ZONES, Array, Estate
from log_triage.outages.simulation.flow import WRITES
from log_triage.outages.simulation.frames import Frame
from log_triage.outages.simulation.parameters import Change, Effect, Event
from log_triage.outages.simulation.sizing import UNLIMITED, Site
from shipgym.core.data import read_data

FLAG_SHARE = 0.35
FLAKY_FROM = 0.01


@dataclass(frozen=True, eq=False)
class Place:
    component: str
    """What a diagnosis has to name."""
    service: int | None
    where: Any
    """The cells of the kind's parameter."""
    partner: int | None = None
    """Another service that shows it."""


@dataclass(frozen=True, eq=False)
class Fault:
    kind: Kind
    place: Place
    event: Event
    strength: float


def places(kind: Kind, site: Site, rng: Random, tenant: int | None = None) -> list[Place]:
    estate = site.estate
    inner = (np.array(estate.depths) > 0)[:, None]
    match kind.at:
        case ["host"]:
            return [Place(name, None, inner & (estate.host_of == at)) for at, name in enumerate(estate.hosts)]
        case ["zone"]:
            return [Place(name, None, inner & (estate.zone_of == at)) for at, name in enumerate(ZONES)]
        case ["tenant"]:
            return [
                Place(name, None, (estate.gateways, _tenant(at)))
                for at, name in enumerate(estate.tenants[:-1])
            ]
    found = (in_service(kind, service, site, rng, tenant) for service in estate.of_kind(*kind.at))
    return [place for place in found if place]


def in_service(kind: Kind, service: int, site: Site, rng: Random, tenant: int | None = None) -> Place | None:
    estate, name, scope = site.estate, site.estate.names[service], kind.scope
    if scope in _CALLS:
        edges = [
            e
            for e in estate.edges_from(service)
            if estate.waits[e] and _CALLS[scope](estate, estate.edges[e][1])
        ]
        if not edges:
            return None
        callee = estate.edges[edge := rng.choice(edges)][1]
        return Place(name, service, {"its_cache": callee, "caller": service}.get(scope, edge), callee)
    if scope == "flaky" and site.parameters.refused[service, 0] < FLAKY_FROM:
        return None
    if scope == "retried" and (
        site.parameters.retries[service] < 2 or site.parameters.breaker_pct[service] < 100
    ):
        return None
    cells = {
        "first_replica": 0,
        "replica": rng.randrange(3),
        "endpoint": slice(rng.randrange(len(ENDPOINTS)), None, len(ENDPOINTS)),
        "writes": WRITES,
        "tenant": _tenant(rng.randrange(TENANTS - 1) if tenant is None else tenant),
    }
    return Place(name, service, (service, cells[scope]) if scope in cells else service)


_CALLS: dict[str, Callable[[Estate, int], bool]] = {
    "caller": lambda estate, callee: True,
    "call": lambda estate, callee: estate.kinds[callee] in ("database", "service"),
    "shared_call": lambda estate, callee: len(estate.edges_into(callee)) > 1,
    "its_cache": lambda estate, callee: estate.kinds[callee] == "cache",
}


def _tenant(number: int) -> slice:
    return slice(number * len(ENDPOINTS), (number + 1) * len(ENDPOINTS))


def plant(
    kind: Kind, place: Place, strength: float, minute: int, site: Site, calm: Frame, rng: Random
) -> Fault:
    """`calm` is shortly before the page, with nothing wrong. Strengths are multiples of what it shows."""
    amount = _amount(kind.unit, strength, place, site, calm)
    if kind.trigger == "config":
        assert place.service is not None
        old = int(getattr(site.parameters, kind.parameter)[place.service])
        change = Change("config", kind.parameter, old, max(1, int(float(f"{amount:.2g}"))))
        return Fault(kind, place, Event(minute, place.service, change=change), strength)
    grows = kind.pace == "growing"
    effect = Effect(
        kind.parameter, place.where, amount / (PAGE - bucket_of(minute)) if grows else amount, grows
    )
    event = Event(
        minute,
        place.service,
        (effect,),
        release(kind.trigger, place.service, site, rng) if kind.trigger else None,
        # A cache that lost its entries gets nothing back but what it loads.
        until=minute + 5 if kind.pace == "pulse" and kind.parameter != "warmth" else None,
        cleared_by=tuple(remedy for remedy in (kind.cure, kind.also_cleared_by) if remedy),
    )
    return Fault(kind, place, event, strength)


def release(trigger: str, service: int | None, site: Site, rng: Random) -> Change:
    """Harmful and harmless ones alike come from here."""
    if trigger == "code" and rng.random() < FLAG_SHARE:
        words = read_data(__package__, "words.yaml")
        return Change("flag", f"{rng.choice(words['flag_starts'])}_{rng.choice(words['flag_ends'])}", 0, 1)
    version = int(site.parameters.version[service, 0])
    if trigger == "canary":
        return Change("canary", "version", version, version + 1, [0])
    return Change("deploy", "version", version, version + 1)


def _amount(unit: str, strength: float, place: Place, site: Site, calm: Frame) -> float | Array:
    p, s = site.parameters, place.service
    if unit == "one":
        return strength
    if unit in ("work", "demand"):
        cells: Array = strength * (p.work_ms if unit == "work" else p.peak_rps)[place.where]
        return cells
    assert s is not None
    latency_ms, cpu = float(calm.replica["latency_ms"][s, 0]), float(calm.replica["cpu"][s, 0])
    busy, load = float(calm.replica["taken"][s, 0]) * latency_ms / 1000, float(calm.service["offered"][s])
    amounts = {
        "latency": strength * latency_ms,
        "timeout": strength * p.timeout_ms[s],
        "busy": strength * busy,
        "load": strength * load,
        "quota": strength * load - UNLIMITED,
        "ttl": strength * p.ttl_s[s],
        "busy_cpu": strength * cpu * p.cpu_millicores[s],
        "used_memory": strength * p.needed_mb[s],
        "spare_work": (strength / cpu - 1) * p.work_ms[s, 0],
        "free_memory": strength * p.memory_mb[s] - p.needed_mb[s],
        "free_pool": p.pool_size[s] - strength * busy,
        "free_disk": strength * p.disk_gb[s] - p.used_gb[s],
    }
    return float(amounts[unit])
