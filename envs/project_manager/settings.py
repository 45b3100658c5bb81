"""What a project-manager server can be given."""

import logging
from functools import cached_property
from pathlib import Path

from pydantic import Field

from project_manager.backlogs import Scenario, load_scenarios
from project_manager.sprints.generator.levels import LEVELS
from shipgym.core.settings import Settings

logger = logging.getLogger(__name__)


class ProjectManagerSettings(Settings):
    scenarios: Path | None = Field(
        default=None, description="A JSON or YAML file of your own teams and backlogs, added as tasks."
    )

    @cached_property
    def loaded_scenarios(self) -> dict[str, Scenario]:
        scenarios = load_scenarios(self.scenarios) if self.scenarios else {}
        if replaced := ", ".join(name for name in scenarios if name in LEVELS):
            logger.warning("%s replaces the built-in %s, on every seed and split.", self.scenarios, replaced)
        return scenarios

    def prepare(self) -> None:
        _ = self.loaded_scenarios
