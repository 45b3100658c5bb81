"""Run software: find the cause of an incident in logs and metrics, page the right team and mend it."""

from shipgym.moved import keep_old_paths

_NOW_IN_INCIDENTS = (
    "board dashboard data generator graph logs page policies rewards rules symptoms view world"
)
keep_old_paths(__name__, {name: f"incidents.{name}" for name in _NOW_IN_INCIDENTS.split()})
