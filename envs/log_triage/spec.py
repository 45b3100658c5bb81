"""Registers the environment; `pyproject.toml` points the entry point here."""

from log_triage.environment import LogTriageEnvironment
from log_triage.incidents.policies import BASELINES
from log_triage.incidents.policies.choices import choices
from shipgym.core.registry import EnvironmentSpec

SPEC = EnvironmentSpec(
    LogTriageEnvironment,
    BASELINES,
    choices=choices,
    demo_training={"single_crash": 120, "cascading_failure": 540, "silent_degradation": 300},
)
