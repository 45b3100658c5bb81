"""Which roadmap a reset means: a generated one, or a user's scenario."""

from typing import Any

from project_manager.backlogs.format import ScenarioEntry
from project_manager.roadmap.generator import Roadmap, generate
from project_manager.roadmap.scenarios import from_scenario
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError


def roadmap_for(draw: Draw, options: Any, settings: Any) -> Roadmap:
    scenario = scenario_for(options, settings)
    return from_scenario(*scenario, draw) if scenario else generate(draw)


def scenario_for(options: Any, settings: Any) -> tuple[ScenarioEntry, int] | None:
    """With its days."""
    if (name := getattr(options, "scenario", None)) is None:
        return None
    if name not in (known := settings.loaded_scenarios):
        raise UsageError(
            f"There is no scenario {name!r}. --scenarios has given: {', '.join(known) or 'none'}."
        )
    return known[name].entry, known[name].problem.total_days
