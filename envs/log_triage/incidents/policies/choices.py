"""The moves of a step, with generic features of each. It knows no fault's signs."""

import re
from statistics import fmean

from log_triage.incidents.dashboard import Dashboard
from log_triage.models import REMEDIES, SEVERITIES, TEAMS, LogTriageObservation
from shipgym.core.policies import Choice

LOOKS_BEFORE_IGNORING = 6
PLAN_WORDS = re.compile("plan|schedul|announc|approv")


def choices(seen: LogTriageObservation) -> list[Choice]:
    """Logs are read until a service is blamed or the page is ignored; then each question is answered once."""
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
    rows = {name: _about_service(dashboard, name) for name in unusual or dashboard.inner}
    # Against the other services, or a dislike of reading on would be learned as a dislike of symptoms.
    means = {key: fmean(row[key] for row in rows.values()) for key in next(iter(rows.values()))}
    found = [
        _choice("request_more_logs", name, **{key: value - means[key] for key, value in row.items()})
        for name, row in rows.items()
        if name not in seen.inspected
    ]
    if seen.inspected and (name := seen.inspected[-1]) != "all":
        notes = [line for line in seen.logs if not line.request_id]
        reading = {
            "mentions_a_plan": 2 * any(PLAN_WORDS.search(line.message) for line in notes) - 1,
            "callees_are_well": 2 * _callees_are_well(dashboard, name) - 1,
        }
        found.append(_choice("identify_root_cause", name, **reading))
    if len(seen.inspected) >= min(len(rows), LOOKS_BEFORE_IGNORING) or not found:
        found.append(_choice("ignore", "noise"))
    return found


def _callees_are_well(dashboard: Dashboard, name: str) -> bool:
    return all(
        dashboard.slowdown[c] < 1.55 and dashboard.errors[c] < 0.1 for c in dashboard.services[name].calls
    )


def _about_service(dashboard: Dashboard, name: str) -> dict[str, float]:
    return {
        "errors": dashboard.errors[name],
        "own_errors": 3 * max(0.0, dashboard.own_errors(name)),
        "callers_errors": min(2.0, 10 * dashboard.errors_above(name)),
        "slowdown": 2 * min(3.0, dashboard.slowdown[name]),
        "callees_are_well": 2 * _callees_are_well(dashboard, name),
        "alerting": name in dashboard.alerting,
    }


def _choice(action_type: str, value: str, **features: float) -> Choice:
    named = {f"{action_type}: {name}": float(amount) for name, amount in features.items()}
    return {"action_type": action_type, "value": value}, {action_type: 1.0, **named}
