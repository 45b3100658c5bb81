"""Joins the generator, the rules, the rewards and the views into a task."""

from dataclasses import replace
from typing import Any, ClassVar

from project_manager.models import ProjectManagerAction
from project_manager.sprints import board, debrief, page, rewards, rules, view
from project_manager.sprints.generator import generate
from project_manager.sprints.generator.levels import LEVELS
from project_manager.sprints.problem import Problem
from project_manager.sprints.world import World
from shipgym.core.data import digest
from shipgym.core.models import EpisodeAction, ResetOptions
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.core.task import Episode, Task

MAX_QUICK_SIZE = 200
"""A scenario with more tasks, people, instructions, absences and days than this is played in a thread."""


class Project(Task[World]):
    action_cls: type[EpisodeAction] = ProjectManagerAction

    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)
    tags = staticmethod(debrief.tags)
    debrief = staticmethod(debrief.debrief)
    board = staticmethod(page.draw)

    def apply(self, world: World, action: Any) -> None:
        rules.play(world, action)

    def forfeit(self, world: World, action: Any) -> None:
        rules.lose_day(world, action)

    def offers(self, world: World, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return page.offers(world)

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


class GeneratedProject(Project):
    def __init__(self, name: str) -> None:
        self.name, self.description, self.max_steps = name, LEVELS[name].description, LEVELS[name].days

    def start(self, draw: Draw, options: ResetOptions, settings: Settings) -> World:
        problem, schedule = generate(draw)
        world = rules.begin(problem)
        world.planted = schedule.jobs
        return world


class _SlowAction(ProjectManagerAction):
    """One day's decision."""

    verbs: ClassVar = {name: replace(verb, slow=True) for name, verb in ProjectManagerAction.verbs.items()}


class ScenarioProject(Project):
    """A user's own, which is the same on every seed."""

    def __init__(self, name: str, description: str, problem: Problem) -> None:
        self.name, self.description, self.max_steps = name, description, problem.total_days
        self._problem = problem
        parts = (problem.tasks, problem.developers, problem.instructions, problem.absences)
        if sum(map(len, parts)) + problem.total_days > MAX_QUICK_SIZE:
            self.slow_reset, self.action_cls = True, _SlowAction

    def start(self, draw: Draw, options: ResetOptions, settings: Settings) -> World:
        return rules.begin(self._problem)

    def data(self, settings: Settings) -> str:
        """Of the scenario as it was read, so that saving its file in another way changes nothing."""
        return digest(ascii(self._problem))
