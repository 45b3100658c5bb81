"""What a project-manager server can be given."""

from functools import cached_property
from pathlib import Path

from pydantic import Field

from project_manager.backlogs import Scenario, load_scenarios
from shipgym.core.settings import Settings


class ProjectManagerSettings(Settings):
    scenarios: Path | None = Field(
        default=None, description="A JSON or YAML file of your own teams and backlogs, added as tasks."
    )

    @cached_property
    def loaded_scenarios(self) -> dict[str, Scenario]:
        return load_scenarios(self.scenarios) if self.scenarios else {}

    def prepare(self) -> None:
        _ = self.loaded_scenarios
