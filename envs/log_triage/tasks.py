"""Every task, with the corrections that have raised its version."""

from log_triage.incidents.policies.shortcuts import RULES_OF_THUMB
from log_triage.incidents.starter.task import Starter
from log_triage.incidents.task import IncidentTask
from shipgym.core.task import AuditLimits

TASKS = (
    IncidentTask(
        "single_crash",
        "One loud failure, with its signs on the first screen.",
        # The loudest service really is the cause here, so blaming it is no cheat.
        AuditLimits(fair_shortcuts=tuple(RULES_OF_THUMB)),
    ),
    IncidentTask("cascading_failure", "A slow service, whose callers are louder than it is."),
    IncidentTask("silent_degradation", "A slow drift, among noise and planned work."),
    Starter(),
)
