"""Generates a system: services that call each other, without cycles."""

from dataclasses import dataclass, field
from random import Random

from log_triage.incidents.data import words
from log_triage.models import SEVERITIES, Audience, Kind

AUDIENCES = tuple(SEVERITIES)
MAX_DEPTH = 3
SECOND_CALLER_CHANCE = 0.35
STORES: tuple[Kind, ...] = ("cache", "database", "queue", "database")
OWN_LATENCY_MS = {
    "gateway": (5, 20),
    "service": (15, 90),
    "database": (8, 60),
    "cache": (3, 9),
    "queue": (5, 30),
}
OWNERS = {
    "gateway": ["sre-team"],
    "service": ["backend-team"] * 4 + ["sre-team", "security-team"],
    "database": ["dba-team"] * 4 + ["backend-team"],
    "cache": ["sre-team", "sre-team", "dba-team", "backend-team"],
    "queue": ["sre-team", "sre-team", "backend-team"],
}


@dataclass(eq=False, slots=True)
class Service:
    name: str
    kind: Kind
    owner: str
    style: str
    audience: Audience
    """That of the most important gateway which depends on it."""
    depth: int
    own_latency: int
    usual_latency: int = 0
    calls: list[tuple["Service", float]] = field(default_factory=list)
    """Each callee, with the share of requests that need it."""
    callers: list["Service"] = field(default_factory=list)

    def depends_on(self, other: "Service") -> bool:
        return any(callee is other or callee.depends_on(other) for callee, _ in self.calls)


def grow_graph(size: int, rng: Random) -> list[Service]:
    """Every service comes before those that it calls."""
    graph = [_service(rng.choice(words()["gateways"][who]), "gateway", who, 0, rng) for who in AUDIENCES]
    inner = size - len(graph)
    stores = rng.sample(STORES * inner, inner * 9 // 20 + (inner < 6))
    kinds: list[Kind] = ["service"] * (inner - len(stores))
    kinds += sorted(stores, key=STORES.index)
    audiences = rng.sample(AUDIENCES, 3) + rng.choices(AUDIENCES, k=inner - 3)
    for domain, kind, audience in zip(rng.sample(words()["domains"], inner), kinds, audiences, strict=True):
        able = [
            s
            for s in graph
            if s.kind in ("gateway", "service") and (s.depth < MAX_DEPTH or kind != "service")
        ]
        peers = [s for s in able if s.audience == audience]
        parent = rng.choices(peers, [1 + 4 * (s.depth > 0) for s in peers])[0]
        service = _service(domain, kind, audience, parent.depth + 1, rng)
        _link(parent, service, rng)
        # Other callers matter no more than the first, so the audience stays true.
        lesser = AUDIENCES[AUDIENCES.index(audience) :]
        others = [s for s in able if s is not parent and s.audience in lesser and 0 < s.depth <= parent.depth]
        if others and rng.random() < SECOND_CALLER_CHANCE:
            _link(rng.choice(others), service, rng)
        if kind == "database":
            caches = [s for s in graph if s.kind == "cache" and s.audience in lesser and not s.calls]
            if caches:
                _link(rng.choice(caches), service, rng)
        graph.append(service)
    return graph


def set_usual_latencies(graph: list[Service]) -> None:
    for service in reversed(graph):
        waits = (round(share * callee.usual_latency) for callee, share in service.calls)
        service.usual_latency = service.own_latency + max(waits, default=0)


def _service(domain: str, kind: Kind, audience: Audience, depth: int, rng: Random) -> Service:
    styles = [name for name, style in words()["styles"].items() if kind in style["kinds"]]
    name = f"{domain}-{rng.choice(words()['suffixes'][kind])}"
    return Service(
        name,
        kind,
        rng.choice(OWNERS[kind]),
        rng.choice(styles),
        audience,
        depth,
        rng.randint(*OWN_LATENCY_MS[kind]),
    )


def _link(caller: Service, callee: Service, rng: Random) -> None:
    caller.calls.append((callee, rng.randint(75, 92) / 100))
    callee.callers.append(caller)
