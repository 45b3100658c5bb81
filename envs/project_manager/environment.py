"""Joins the generator, the rules, the rewards and the views into an OpenEnv environment."""

from collections.abc import Sequence
from typing import Any

from project_manager.models import ProjectManagerAction, ProjectManagerObservation, ProjectManagerState
from project_manager.settings import ProjectManagerSettings
from project_manager.sprints import board, page, rewards, rules, view
from project_manager.sprints.generator import generate
from project_manager.sprints.generator.levels import LEVELS
from project_manager.sprints.world import World
from shipgym.core.environment import Episode, EpisodeEnvironment
from shipgym.core.models import ResetOptions
from shipgym.core.seeding import Draw


class ProjectManagerEnvironment(
    EpisodeEnvironment[ProjectManagerAction, ProjectManagerObservation, ProjectManagerState, World]
):
    name = "project_manager"
    version = "1.0.0"
    description = "Lead a team through sprints, deadlines and stakeholders who change their minds."
    tasks = tuple(LEVELS)
    default_task = "project_easy"
    action_cls = ProjectManagerAction
    observation_cls = ProjectManagerObservation
    state_cls = ProjectManagerState
    settings_cls = ProjectManagerSettings
    settings: ProjectManagerSettings

    apply = staticmethod(rules.play)
    forfeit = staticmethod(rules.lose_day)
    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)

    @property
    def task_names(self) -> Sequence[str]:
        return [*self.tasks, *self.settings.loaded_scenarios]

    def start(self, draw: Draw, options: ResetOptions) -> World:
        scenario = self.settings.loaded_scenarios.get(draw.task_name)
        return rules.begin(scenario.problem if scenario else generate(draw)[0])

    def render_web(self, observation: dict[str, Any]) -> str:
        return page.board(self.world, observation)

    def web_actions(self, observation: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return page.offers(self.world)

    def observed_fields(self, episode: Episode[World]) -> dict[str, Any]:
        world = episode.world
        fields = board.summary(world) | board.tallies(world)
        fields |= {"task_id": episode.task_name, "info": {"episode_id": episode.id, "step": episode.steps}}
        if episode.options.view == "full":
            fields |= {
                "developers": board.developers(world),
                "tasks": board.tasks(world),
                "instruction_queue": board.instructions(world),
                "events": world.events,
            }
        return fields

    def state_fields(self, world: World) -> dict[str, Any]:
        return board.summary(world) | {
            "developers": board.developers(world),
            "tasks": board.tasks(world),
            "released_instructions": board.instructions(world),
            "followed_instructions": [
                id_ for id_, verdict in world.verdicts.items() if verdict == "followed"
            ],
            "events_log": world.history,
        }
