"""Plan software: staff a team through sprints, deadlines and changing instructions."""

from shipgym.moved import keep_old_paths

_NOW_IN_SPRINTS = "actions board generator instructions page policies problem rewards rules view world"
keep_old_paths(
    __name__, {name: f"sprints.{name}" for name in _NOW_IN_SPRINTS.split()} | {"scenarios": "backlogs"}
)
