"""The service graph and the logs that a person sees."""

from typing import Any

from log_triage.incidents.dashboard import Dashboard
from log_triage.models import LogTriageObservation
from shipgym.core.html import render

COLUMN, ROW = 170, 44
LOGS_OFFERED = 6


def board(observation: dict[str, Any]) -> str:
    seen = LogTriageObservation.model_validate(observation)
    dashboard = Dashboard(seen)
    columns: dict[int, list[str]] = {}
    for name in dashboard.services:
        columns.setdefault(dashboard.depth(name), []).append(name)
    height = ROW * max(map(len, columns.values()))
    places: dict[str, tuple[int, float]] = {}
    for depth, names in sorted(columns.items()):
        # Beside their callers, so that few edges cross.
        names.sort(
            key=lambda name: min((places[caller.name][1] for caller in dashboard.callers(name)), default=0)
        )
        places |= {
            name: (depth * COLUMN, (row + 0.5) * height / len(names)) for row, name in enumerate(names)
        }
    size = (COLUMN * len(columns), height)
    return render(__package__, "page.html", seen=seen, dashboard=dashboard, places=places, size=size)


def offers(observation: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    seen = LogTriageObservation.model_validate(observation)
    dashboard = Dashboard(seen)
    worst = sorted(dashboard.inner, key=lambda name: -dashboard.slowdown[name] - 10 * dashboard.errors[name])
    found = [("Traces", "request_more_logs", "all")]
    found += [(f"Logs of {name}", "request_more_logs", name) for name in sorted(worst[:LOGS_OFFERED])]
    if seen.root_cause is None and seen.inspected and seen.inspected[-1] != "all":
        found.append((f"Blame {seen.inspected[-1]}", "identify_root_cause", seen.inspected[-1]))
    if seen.root_cause and (owner := dashboard.services[seen.root_cause].owner) not in seen.paged:
        found.append((f"Page {owner}", "escalate", owner))
    if seen.severity is None:
        found += [(severity, "classify_severity", severity) for severity in ("P1", "P2", "P3")]
    found += [("Resolve", "resolve", "resolved"), ("False alarm", "ignore", "noise")]
    return [(label, {"action_type": action_type, "value": value}) for label, action_type, value in found]
