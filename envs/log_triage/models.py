"""What the agent sends and sees."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from shipgym.core.models import EpisodeAction, EpisodeObservation, EpisodeState, Verb

Kind = Literal["gateway", "service", "database", "cache", "queue"]
Audience = Literal["revenue", "customer", "internal"]
Level = Literal["INFO", "WARN", "ERROR"]
Status = Literal["up", "degraded", "down"]

SEVERITIES: Mapping[Audience, str] = {"revenue": "P1", "customer": "P2", "internal": "P3"}
TEAMS = ("sre-team", "backend-team", "dba-team", "security-team")
REMEDIES = {
    "restart": "crash loops and leaks",
    "rollback": "a bad release",
    "revert-config": "a bad setting",
    "scale": "too little CPU, or too few connections or consumers",
    "flush-cache": "bad cached data",
    "kill-query": "a query that hogs or blocks",
    "failover": "a failing disk",
    "throttle": "stampedes and retry storms",
    "block": "an attack",
}


MAX_VALUE = 1_000


def _value(description: str, choices: Iterable[str] = ()) -> dict[str, Any]:
    """The choices are offered and not enforced: the rules read "p1" too, and refuse what they cannot."""
    offered: dict[str, Any] = {"enum": list(choices)} if choices else {}
    about = Field(max_length=MAX_VALUE, description=description, json_schema_extra=offered)
    return {"required": ("value",), "narrowed": {"value": Annotated[str, about]}}


class LogTriageAction(EpisodeAction):
    """One minute of an incident."""

    verbs: ClassVar[Mapping[str, Verb]] = {
        "request_more_logs": Verb(
            'read one service\'s own detailed logs, or traces from "all".', **_value('A service, or "all".')
        ),
        "identify_root_cause": Verb(
            "name the faulty service. Only your first answer counts.", **_value("A service.")
        ),
        "classify_severity": Verb(
            "P1, P2 or P3. Only your first answer counts.", **_value("The severity.", SEVERITIES.values())
        ),
        "escalate": Verb(f"page one of {', '.join(TEAMS)}.", **_value("The team.", TEAMS)),
        "remediate": Verb("apply a remedy, written as REMEDY:service.", **_value("REMEDY:service.")),
        "resolve": Verb("close the incident."),
        "ignore": Verb("close it as a false alarm."),
    }

    action_type: Literal[
        "request_more_logs",
        "identify_root_cause",
        "classify_severity",
        "escalate",
        "remediate",
        "resolve",
        "ignore",
    ] = Field(description="What to do.")
    value: str | None = Field(
        default=None, max_length=MAX_VALUE, description="The service, severity, team or remedy."
    )
    confidence: float | None = Field(
        default=None, ge=0, le=1, description="How sure you are; it is not scored."
    )
    reasoning: str | None = Field(default=None, max_length=20_000, description="Free text; it is not scored.")


class LogLine(BaseModel):
    timestamp: str = Field(description="When it was written, in ISO 8601.")
    level: Level = Field(description="Its level.")
    service: str = Field(description="Who wrote it.")
    request_id: str | None = Field(description="Shared by the lines of one request, across services.")
    message: str = Field(description="The text, in the service's own style.")
    latency_ms: int | None = Field(description="How long the request took, if the line is about one.")


class ServiceStatus(BaseModel):
    name: str = Field(description="The service.")
    status: Status = Field(
        description="Degraded from 2% errors or twice its usual latency; down from 50% errors."
    )
    error_rate: float = Field(description="The share of its requests that fail, 0 to 1.")
    latency_p99_ms: int = Field(description="Its 99th-percentile latency.")
    last_updated: str = Field(description="When this was measured, in ISO 8601.")


class ServiceInfo(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str = Field(description="The name that actions use.")
    kind: Kind = Field(description="What it is.")
    owner: str = Field(description="The team to page for it.")
    calls: list[str] = Field(description="The services that it depends on.")
    usual_latency_ms: int = Field(description="Its 99th-percentile latency on a normal day.")
    audience: Audience | None = Field(description="For a gateway, who uses it.")


class QueryResult(BaseModel):
    title: str = Field(description="What a plain verb's query shows. Yours has none.")
    columns: list[str] = Field(description="The columns' names.")
    rows: list[list[int | float | str | None]] = Field(description="The rows, rounded as in the text.")
    cut: bool = Field(description="Whether there were more rows than fit.")


class _Incident(BaseModel):
    incident_id: str = Field(default="", description="The incident's ticket.")
    task_id: str = Field(default="", description="The same as task_name.")
    max_steps: int = Field(default=0, description="The steps after which the episode ends.")
    time_elapsed_seconds: int = Field(default=0, description="Since the page.")
    severity: str | None = Field(default=None, description="The severity that you gave.")
    root_cause: str | None = Field(default=None, description="The service that you blamed.")
    paged: list[str] = Field(default_factory=list, description="The teams that you paged.")
    remedies: list[str] = Field(default_factory=list, description="The remedies that you applied.")
    inspected: list[str] = Field(default_factory=list, description="Whose logs you asked for.")


class LogTriageObservation(EpisodeObservation, _Incident):
    """The on-call screen."""

    logs: list[LogLine] = Field(default_factory=list, description="The lines that this step shows.")
    system_state: dict[str, ServiceStatus] = Field(
        default_factory=dict, description="Each service's metrics."
    )
    services: list[ServiceInfo] = Field(default_factory=list, description="The service graph.")
    active_alerts: list[str] = Field(
        default_factory=list, description='Oldest first, each as "service: what, since when".'
    )
    results: list[QueryResult] = Field(
        default_factory=list, description="In an outage, what this step's queries found."
    )
    step_count: int = Field(default=0, description="Steps taken so far.")
    cumulative_score: float = Field(default=0.0, description="The same as cumulative_reward.")
    last_action_feedback: str = Field(
        default="", description="What the action did, not whether it was right."
    )
    invalid_action_error: str | None = Field(default=None, description="The same as error.")


class LogTriageState(EpisodeState, _Incident):
    """What has been done so far, with nothing of the cause."""
