"""The OpenEnv environment that serves the tasks."""

from typing import Any

from log_triage.models import LogTriageAction, LogTriageObservation, LogTriageState
from log_triage.tasks import TASKS
from shipgym.core.environment import EpisodeEnvironment


class LogTriageEnvironment(EpisodeEnvironment[LogTriageAction, LogTriageObservation, LogTriageState, Any]):
    name = "log_triage"
    version = "1.0.0"
    description = "Find the cause of an incident in logs and metrics, page the right team and mend it."
    catalogue = TASKS
    tasks = ("single_crash", "cascading_failure", "silent_degradation")
    ladder = ("starter", *tasks, "outage")
    default_task = "single_crash"
    action_cls = LogTriageAction
    observation_cls = LogTriageObservation
    state_cls = LogTriageState
