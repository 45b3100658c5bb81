"""Which roadmap a reset means: a generated one, or a user's scenario."""

from typing import Any

from project_manager.roadmap.generator import Roadmap, generate
from project_manager.roadmap.scenarios import from_scenario
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError


def roadmap_for(draw: Draw, options: Any, settings: Any) -> Roadmap:
    if (name := getattr(options, "scenario", None)) is None:
        return generate(draw)
    if name not in (known := settings.loaded_scenarios):
        raise UsageError(
            f"There is no scenario {name!r}. --scenarios has given: {', '.join(known) or 'none'}."
        )
    return from_scenario(known[name].entry, known[name].problem.total_days, draw)
