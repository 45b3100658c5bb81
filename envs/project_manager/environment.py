"""The OpenEnv environment that serves the tasks."""

from typing import Any

from project_manager.models import (
    ProjectManagerAction,
    ProjectManagerObservation,
    ProjectManagerOptions,
    ProjectManagerState,
)
from project_manager.settings import ProjectManagerSettings
from project_manager.sprints.task import ScenarioProject
from project_manager.tasks import TASKS
from shipgym.core.environment import EpisodeEnvironment
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError


class ProjectManagerEnvironment(
    EpisodeEnvironment[ProjectManagerAction, ProjectManagerObservation, ProjectManagerState, Any]
):
    name = "project_manager"
    version = "1.0.0"
    description = "Lead a team through sprints, deadlines and stakeholders who change their minds."
    catalogue = TASKS
    tasks = ("easy_sprint", "medium_sprint", "hard_sprint", "project_easy", "project_medium", "project_hard")
    ladder = ("starter", *tasks, "roadmap")
    default_task = "project_easy"
    action_cls = ProjectManagerAction
    observation_cls = ProjectManagerObservation
    options_cls = ProjectManagerOptions
    state_cls = ProjectManagerState
    settings_cls = ProjectManagerSettings
    settings: ProjectManagerSettings

    def start(self, draw: Draw, options: Any) -> Any:
        if options.scenario is not None and draw.task_name != "roadmap":
            raise UsageError("Only roadmap takes a scenario. For the sprints' rules, name it as the task.")
        return super().start(draw, options)

    def own_tasks(self) -> list[ScenarioProject]:
        scenarios = self.settings.loaded_scenarios
        return [ScenarioProject(name, found.description, found.problem) for name, found in scenarios.items()]
