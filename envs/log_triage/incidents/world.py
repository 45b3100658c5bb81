"""An incident in progress. Only `rules` changes it."""

from dataclasses import dataclass, field
from random import Random

from log_triage.incidents.generator import Incident
from log_triage.incidents.graph import Service
from log_triage.models import Level, ServiceInfo


@dataclass(slots=True)
class Health:
    errors: float
    slowdown: float
    """Latency over its usual value."""
    timeouts: float
    """The share of calls to it that its callers give up on."""


@dataclass(slots=True)
class Line:
    second: int
    """Counted from the page, so it can be negative."""
    level: Level
    service: str
    request_id: str | None
    message: str
    latency_ms: int | None = None


@dataclass(slots=True)
class Alert:
    what: str
    since: int
    last_true: int


@dataclass(slots=True)
class World:
    incident: Incident
    rng: Random
    minute: int
    intensity: float = 0.0
    """The fault's strength: 1 when the page arrives, and 0 once it is gone."""
    workload: float = 0.0
    """The same for planned work, which is called off when the fault is cured or the page is closed."""
    disrupted: dict[Service, int] = field(default_factory=dict)
    """Services that a remedy has knocked over, and the minute at which they are back."""
    health: dict[Service, Health] = field(default_factory=dict)
    alerts: dict[Service, Alert] = field(default_factory=dict)
    logs: list[Line] = field(default_factory=list)
    facts: dict[tuple[Service, str], str] = field(default_factory=dict)
    events: dict[tuple[Service, str], list[Line]] = field(default_factory=dict)
    """These two hold what each service has logged about itself, and must stand by."""
    shown_graph: list[ServiceInfo] = field(default_factory=list)
    """`board` makes it once, since it never changes."""

    severity: str | None = None
    blamed: Service | None = None
    paged: list[str] = field(default_factory=list)
    remedies: list[str] = field(default_factory=list)
    inspected: list[str] = field(default_factory=list)
    cured_at: int | None = None
    closed_as: str | None = None
    feedback: str = ""

    @property
    def knocked_over(self) -> list[Service]:
        return [service for service, until in self.disrupted.items() if self.minute < until]

    @property
    def over(self) -> bool:
        return self.closed_as is not None or self.minute >= self.incident.level.max_steps
