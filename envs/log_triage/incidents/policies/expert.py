"""An on-call engineer who sees only observations: ranks suspects by their metrics, then reads their logs."""

import re
from collections.abc import Generator
from functools import cache
from random import Random

from log_triage.incidents.dashboard import Dashboard
from log_triage.incidents.data import Fault, faults
from log_triage.models import LogTriageAction, LogTriageObservation

Script = Generator[LogTriageAction, LogTriageObservation, None]

CLOSING_STEPS = 5
SUSPICIOUS_SLOWDOWN = 1.3
PASSED_UP = 0.85


def act(action_type: str, value: str | None = None) -> LogTriageAction:
    return LogTriageAction.model_validate({"action_type": action_type, "value": value})


def handle(service: str, remedy: str, severity: str, team: str) -> Script:
    yield act("remediate", f"{remedy}:{service}")
    yield act("identify_root_cause", service)
    yield act("classify_severity", severity)
    yield act("escalate", team)
    yield act("resolve")


def expert(seen: LogTriageObservation, rng: Random) -> Script:
    while not (found := diagnose(seen)):
        unread = [name for name in suspects(Dashboard(seen)) if name not in seen.inspected]
        if not unread or seen.max_steps - seen.step_count <= CLOSING_STEPS:
            yield act("ignore")
            return
        seen = yield act("request_more_logs", unread[0])
    service, fault = found
    dashboard = Dashboard(seen)
    team = fault.team or dashboard.services[service].owner
    yield from handle(service, fault.cures[0], dashboard.severity(service), team)


def suspects(dashboard: Dashboard) -> list[str]:
    def suspicion(name: str) -> float:
        passed_up = PASSED_UP * max(
            (dashboard.slowdown[c] - 1 for c in dashboard.services[name].calls), default=0
        )
        return dashboard.slowdown[name] - passed_up - 10 * dashboard.own_errors(name)

    slow = [name for name in dashboard.inner if dashboard.slowdown[name] >= SUSPICIOUS_SLOWDOWN]
    return sorted(slow, key=suspicion, reverse=True)


def diagnose(seen: LogTriageObservation) -> tuple[str, Fault] | None:
    matches = (
        (line.service, fault) for line in seen.logs for fault, sign in _signs() if sign.search(line.message)
    )
    return next(matches, None)


@cache
def _signs() -> list[tuple[Fault, re.Pattern[str]]]:
    """The expert knows how each fault reads, as a runbook would tell it."""
    return [
        (
            fault,
            re.compile("|".join(re.sub(r"\\\{\w+\\\}", r"\\S+", re.escape(sign)) for sign in fault.signs)),
        )
        for fault in faults()
    ]
