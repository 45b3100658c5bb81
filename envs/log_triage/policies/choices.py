"""The moves of a step, with generic features of each. No log message is interpreted here."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from log_triage.dashboard import Dashboard
from log_triage.models import REMEDIES, SEVERITIES, TEAMS, LogTriageObservation

Choice = tuple[Mapping[str, Any], Mapping[str, float]]


def choices(seen: LogTriageObservation) -> list[Choice]:
    """First a service is blamed or the page is ignored; then each other question is answered once."""
    dashboard = Dashboard(seen)
    if seen.root_cause is None:
        return _before_blame(seen, dashboard)
    service = dashboard.services[seen.root_cause]
    if seen.severity is None:
        reach = dashboard.severity(service.name)
        return [_choice("classify_severity", s, gateway_matches=s == reach) for s in SEVERITIES.values()]
    if not seen.paged:
        return [_choice("escalate", team, owner=team == service.owner) for team in TEAMS]
    remedies = [
        _choice("remediate", f"{remedy}:{service.name}", **{f"{remedy} {service.kind}": True})
        for remedy in REMEDIES
        if not seen.remedies
    ]
    return [*remedies, _choice("resolve", "resolved")]


def _before_blame(seen: LogTriageObservation, dashboard: Dashboard) -> list[Choice]:
    unusual = [n for n in dashboard.inner if dashboard.slowdown[n] > 1.15 or dashboard.errors[n] > 0.01]
    rows = {name: _about_service(seen, dashboard, name) for name in unusual or dashboard.inner}
    # Against the other services, or a dislike of blaming anyone would be learned as a dislike of symptoms.
    means = {key: fmean(row[key] for row in rows.values()) for key in next(iter(rows.values()))}
    found = [_choice("ignore", "noise")] if seen.inspected else []
    for name, row in rows.items():
        features = {key: value - means[key] for key, value in row.items()}
        found.append(_choice("identify_root_cause", name, **features))
        if name not in seen.inspected:
            found.append(_choice("request_more_logs", name, **features))
    return found


def _about_service(seen: LogTriageObservation, dashboard: Dashboard, name: str) -> dict[str, float]:
    own_lines = [
        line for line in seen.logs if line.service == name and not line.request_id and line.level != "INFO"
    ]
    return {
        "errors": dashboard.errors[name],
        "own_errors": 3 * max(0.0, dashboard.own_errors(name)),
        "callers_errors": min(2.0, 10 * dashboard.errors_above(name)),
        "slowdown": 2 * min(3.0, dashboard.slowdown[name]),
        "slower_than_callees": 2 * (dashboard.own_slowdown(name) > 0.3),
        "callees": min(2, len(dashboard.services[name].calls)) / 2,
        "alerting": name in dashboard.alerting,
        "just_inspected": seen.inspected[-1:] == [name],
        "complaints": min(4, len(own_lines)) / 2,
    }


def _choice(action_type: str, value: str, **features: float) -> Choice:
    named = {f"{action_type}: {name}": float(amount) for name, amount in features.items()}
    return {"action_type": action_type, "value": value}, {action_type: 1.0, **named}
