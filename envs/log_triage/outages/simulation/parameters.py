"""Everything that a change, a fault or a remedy can alter."""

from dataclasses import dataclass, fields
from typing import Any, Self

from log_triage.outages.simulation.estate import Array


@dataclass(eq=False)
class Parameters:
    # Settings, by service. The agent can read and set these.
    min_replicas: Array
    max_replicas: Array
    cpu_millicores: Array
    memory_mb: Array
    pool_size: Array
    rate_limit_rps: Array
    timeout_ms: Array
    retries: Array
    breaker_pct: Array
    affinity_pct: Array
    ttl_s: Array
    disk_gb: Array

    # By service and slot.
    work_ms: Array
    wait_ms: Array
    errors: Array
    refused: Array
    """The share of attempts that fail at once, before the replica sees them."""
    lost: Array
    """The share that never arrive, so that their callers time out."""
    network_ms: Array
    leaked_mb: Array
    leaked_workers: Array
    version: Array

    # By service and class.
    class_cost: Array
    class_wait_ms: Array
    class_errors: Array
    peak_rps: Array
    """Of requests from outside, to gateways and jobs."""

    # By edge.
    extra_calls: Array
    bad_calls: Array
    """The share that the callee answers with an error."""

    # By service.
    needed_mb: Array
    used_gb: Array
    bloat_ms: Array
    quota_rps: Array
    lookup_ms: Array
    """Added to each call that it makes."""
    reuse_s: Array
    """For a cache, the usual time between two requests for one key."""
    stray_keys: Array
    warmth: Array

    def copy(self) -> Self:
        return type(self)(**{field.name: getattr(self, field.name).copy() for field in fields(self)})


@dataclass(frozen=True, eq=False)
class Effect:
    """Adds to some cells of one parameter."""

    parameter: str
    where: Any
    amount: float | Array
    grows: bool = False
    """Whether it adds its amount again in every bucket."""

    def add(self, parameters: Parameters, times: float = 1) -> None:
        getattr(parameters, self.parameter)[self.where] += times * self.amount


@dataclass(frozen=True, eq=False)
class Change:
    """What the change history shows of an event."""

    kind: str
    setting: str
    old: int
    new: int
    slots: Any = None
    """For a canary, the replicas that got it."""


@dataclass(frozen=True, eq=False)
class Event:
    minute: int
    service: int | None
    effects: tuple[Effect, ...] = ()
    change: Change | None = None
    until: int | None = None
    """When it passes by itself."""
    cleared_by: tuple[str, ...] = ()
    """The remedies that end it, when they are applied to its service."""
