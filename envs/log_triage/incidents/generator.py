"""(task, seed) -> a system, and what is wrong with it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from random import Random

from log_triage.incidents.data import Fault, faults
from log_triage.incidents.graph import Service, grow_graph, set_usual_latencies
from log_triage.models import SEVERITIES
from shipgym.core.seeding import Draw

FALSE_ALARM_ONE_IN = 10
PUSHING_CHANCE = 0.3
ALWAYS_SLOW_MS = (900, 2500)


@dataclass(frozen=True)
class Level:
    max_steps: int
    par: int
    """The step by which a cure earns all the marks for speed."""
    services: tuple[int, int]
    errors: tuple[float, float]
    """The share of the faulty service's own requests that fail when the page arrives."""
    slowdown: tuple[float, float]
    """How much slower than usual it is by then."""
    growth: float
    """How much worse it gets with each minute of waiting."""
    patience: float
    """The slowdown beyond which its callers start to time out."""
    herrings: int
    noise: float
    signs_on_screen: bool = False


LEVELS = {
    "single_crash": Level(8, 4, (7, 15), (0.7, 0.95), (1.0, 1.4), 0.01, 3.0, 0, 0.2, signs_on_screen=True),
    "cascading_failure": Level(12, 7, (16, 24), (0.0, 0.0), (1.6, 2.1), 0.03, 1.3, 4, 0.3),
    "silent_degradation": Level(15, 7, (18, 30), (0.0, 0.0), (1.5, 1.8), 0.03, 2.6, 4, 0.6),
}


@dataclass(frozen=True)
class Cause:
    service: Service
    fault: Fault
    errors: float
    slowdown: float

    @property
    def severity(self) -> str:
        return SEVERITIES[self.service.audience]

    @property
    def team(self) -> str:
        return self.fault.team or self.service.owner


@dataclass(frozen=True)
class PlannedWork:
    """On a dashboard it looks just like the task's faults. Only the service's own logs tell them apart."""

    slowdown: float
    pushes_load: bool


@dataclass(frozen=True)
class Incident:
    id: str
    task_name: str
    level: Level
    paged_at: datetime
    graph: list[Service]
    cause: Cause | None
    """None for a false alarm."""
    busy: dict[Service, PlannedWork]
    blip: Service | None
    """One that failed briefly before the page, and has recovered."""
    deployed: list[Service]

    @cached_property
    def by_name(self) -> dict[str, Service]:
        """In the order of their names, since the order of generation says something about the graph."""
        return dict(sorted({service.name: service for service in self.graph}.items()))


def generate(draw: Draw) -> Incident:
    level, rng = LEVELS[draw.task_name], draw.rng("incident")
    graph = grow_graph(rng.randint(*level.services), rng)
    inner = [service for service in graph if service.kind != "gateway"]
    cause = None if draw.one_in(FALSE_ALARM_ONE_IN, "false alarm") else _cause(draw.task_name, inner, rng)
    innocent = rng.sample(inner, len(inner))
    if cause:
        innocent.remove(cause.service)
    deployed = []
    if level.herrings:
        innocent.pop().own_latency = rng.randint(*ALWAYS_SLOW_MS)
        deployed = [service for service in innocent if service.kind == "service"][-2:]
        if (
            cause
            and cause.service.kind == "service"
            and (cause.fault.name == "bad_deploy" or rng.random() < 0.3)
        ):
            deployed[:1] = [cause.service]
    set_usual_latencies(graph)
    # A false alarm gets one more harmless suspect, so that counting the suspects does not give it away.
    herrings = level.herrings + (cause is None and level.herrings > 0)
    suspects = [cause.service] if cause else []
    for _ in range(herrings):
        # Placed as a fault would be: deep, and with victims of its own.
        suspects.append(min(innocent, key=lambda s: (_related(s, suspects), s.depth < 2)))
        innocent.remove(suspects[-1])
    busy = {
        service: PlannedWork(rng.uniform(*level.slowdown), rng.random() < PUSHING_CHANCE)
        for service in suspects[cause is not None :]
    }
    # Planned work gets the other deploy, or the one suspect with a deploy would be the fault.
    if cause and cause.service in deployed:
        deployed[1:] = [service for service in busy if service.kind == "service"][:1] or deployed[1:]
    has_blip = cause is None or (level.herrings > 0 and rng.random() < 0.5)
    return Incident(
        id=f"INC-{rng.randint(10_000, 99_999)}",
        task_name=draw.task_name,
        level=level,
        paged_at=datetime(2025, 1, 1) + timedelta(minutes=rng.randrange(365 * 24 * 60)),
        graph=graph,
        cause=cause,
        busy=busy,
        blip=innocent[-1] if has_blip else None,
        deployed=deployed,
    )


def _related(service: Service, others: list[Service]) -> bool:
    return any(service.depends_on(other) or other.depends_on(service) for other in others)


def _cause(task_name: str, inner: list[Service], rng: Random) -> Cause:
    level = LEVELS[task_name]
    # Behind at least one other service, a quiet fault has victims to hide among.
    places = [service for service in inner if service.depth > 1 or level.signs_on_screen] or inner
    fault = rng.choice(
        [f for f in faults() if task_name in f.tasks and any(s.kind in f.kinds for s in places)]
    )
    service = rng.choice([service for service in places if service.kind in fault.kinds])
    return Cause(service, fault, rng.uniform(*level.errors), rng.uniform(*level.slowdown))
