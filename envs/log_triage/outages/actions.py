"""The verbs of an outage."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from shipgym.core.actions import EpisodeAction, Verb

MAX_SQL = 8_000
MAX_NAME = 200
MAX_NUMBER = 10**9
LONGEST_WAIT = 30
MAX_STEPS = 30
MOST_REMEDIES = 6
MOST_ROWS, MOST_CHARACTERS = 60, 6_000
"""Of one query's result."""

_OURS = ("gateway", "job", "service", "cache", "database")
_CALLED = ("service", "cache", "database", "provider")
SETTINGS = {
    "max_replicas": ("gateway", "job", "service"),
    "cpu_millicores": _OURS,
    "memory_mb": _OURS,
    "pool_size": _OURS,
    "rate_limit_rps": _OURS,
    "affinity_pct": _OURS,
    "timeout_ms": _CALLED,
    "retries": _CALLED,
    "breaker_pct": _CALLED,
    "ttl_s": ("cache",),
    "disk_gb": ("database",),
}
"""The kinds of service that have each."""


def _verb(description: str, *required: str, optional: tuple[str, ...] = (), **narrowed: Any) -> Verb:
    """Any step may simulate, or end the episode, so all are slow."""
    return Verb(description, required, optional, narrowed, slow=True)


def _named(what: str) -> Any:
    return Annotated[str, Field(max_length=MAX_NAME, description=what)]


def _counted(what: str, low: int, high: int) -> Any:
    return Annotated[int, Field(ge=low, le=high, description=what)]


_SERVICE = _named("A service.")
LOOKS = {
    "query": _verb("run one read-only SQLite SELECT.", "sql"),
    "overview": _verb("the services that differ most from an hour ago."),
    "inspect": _verb("one service's recent metrics, replicas and calls.", "target", target=_SERVICE),
    "list_changes": _verb(
        "the latest changes, of all services or of one.", optional=("target",), target=_SERVICE
    ),
    "read_logs": _verb("one service's recent log lines, counted.", "target", target=_SERVICE),
}
REMEDIES = {
    "rollback": _verb(
        "undo a change, by its id. Undoing a deploy restarts its service.",
        "target",
        target=_named("A change's id."),
    ),
    "restart": _verb(
        "replace a service's replicas. That frees leaks and locks, reloads certificates and DNS, "
        "ends a job's run and empties a cache. 15% of its requests fail for a bucket.",
        "target",
        target=_SERVICE,
    ),
    "fail_over": _verb(
        "move a database or provider to a clean standby. 40% of its requests fail for a bucket.",
        "target",
        target=_SERVICE,
    ),
    "scale": _verb(
        "fix the replicas of a gateway, job or service, from 1 to 9.",
        "target",
        "number",
        target=_SERVICE,
        number=_counted("Replicas.", 1, 9),
    ),
    "set": _verb(
        "give a service's setting a value, or its flag 0 or 1. CPU, memory and disk can at most be doubled.",
        "target",
        "setting",
        "number",
        target=_SERVICE,
    ),
    "drain": _verb(
        "move all traffic off a zone or host, for good. Caches and databases lose their replicas there.",
        "target",
        target=_named("A zone or a host."),
    ),
    "shed": _verb(
        "drop this percent of a tenant's requests.",
        "target",
        "number",
        target=_named("A tenant."),
        number=_counted("Percent.", 0, 100),
    ),
}


class OutageAction(EpisodeAction):
    """One step of working out an outage."""

    verbs: ClassVar[Mapping[str, Verb]] = {
        **LOOKS,
        **REMEDIES,
        "wait": _verb("let this many minutes pass.", "number", number=_counted("Minutes.", 1, LONGEST_WAIT)),
        "diagnose": _verb(
            "name one cause. It cannot be taken back.",
            "target",
            "kind",
            "onset",
            target=_named("A service, host, zone or tenant."),
        ),
        "resolve": _verb("close the incident."),
    }

    action_type: Literal[
        "query", "overview", "inspect", "list_changes", "read_logs", "rollback", "restart", "fail_over",
        "scale", "set", "drain", "shed", "wait", "diagnose", "resolve",
    ] = Field(description="What to do.")  # fmt: skip
    sql: str | None = Field(default=None, max_length=MAX_SQL, description="One SELECT.")
    target: str | None = Field(
        default=None, max_length=MAX_NAME, description="A service, change, zone, host or tenant."
    )
    setting: str | None = Field(
        default=None, max_length=MAX_NAME, description="A setting's or a flag's name."
    )
    number: int | None = Field(default=None, ge=0, le=MAX_NUMBER, description="How many, or the new value.")
    kind: str | None = Field(
        default=None, max_length=MAX_NAME, description="A kind of fault, from the briefing."
    )
    onset: int | None = Field(
        default=None, ge=-MAX_NUMBER, le=MAX_NUMBER, description="The minute at which the cause began."
    )
