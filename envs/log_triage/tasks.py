"""Every task, with the corrections that have raised its version."""

from log_triage.incidents.policies.shortcuts import RULES_OF_THUMB
from log_triage.incidents.starter.task import Starter
from log_triage.incidents.task import IncidentTask
from log_triage.outages.task import OutageTask
from shipgym.core.task import AuditLimits

CONSISTENT_LOGS = (
    "A service's logs agree with themselves, the briefing states the whole score, and resolving while a "
    "remedy has a service knocked over earns nothing for speed."
)
CALLED_OFF = (
    f"{CONSISTENT_LOGS} Planned work winds down once the fault is cured or the page is closed, and has a "
    "deploy too when the faulty service has one."
)

TASKS = (
    IncidentTask(
        "single_crash",
        "One loud failure, with its signs on the first screen.",
        # The loudest service really is the cause here, so blaming it is no cheat.
        AuditLimits(fair_shortcuts=tuple(RULES_OF_THUMB)),
    ).corrected("1.1.0", CONSISTENT_LOGS),
    IncidentTask("cascading_failure", "A slow service, whose callers are louder than it is.").corrected(
        "1.1.0", CALLED_OFF
    ),
    IncidentTask("silent_degradation", "A slow drift, among noise and planned work.").corrected(
        "1.1.0", CALLED_OFF
    ),
    Starter(),
    OutageTask(),
)
