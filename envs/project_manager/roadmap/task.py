"""Joins the family into a task."""

from dataclasses import replace
from typing import Any

from project_manager.models import MAX_DAYS
from project_manager.roadmap import board, debrief, page, rewards, rules, view
from project_manager.roadmap.actions import RoadmapAction
from project_manager.roadmap.levels import LEVELS
from project_manager.roadmap.policies import BASELINES, shortcuts
from project_manager.roadmap.sources import roadmap_for
from project_manager.roadmap.world import World
from shipgym.core.data import digest
from shipgym.core.rewards import ScoreSheet
from shipgym.core.seeding import Draw
from shipgym.core.task import AuditLimits, Episode, Task

NO_SHORTCUTS_FROM = 3
"""Below this level there is so little to choose that a rule of thumb is often right, as it is meant to be."""
SHORT_PROJECT_SHORTCUT_SCORE = 0.35
"""Below that level the last day is also near many due days, so promising it is not far wrong."""


class RoadmapTask(Task[World]):
    name = "roadmap"
    description = "Cut scope, learn how estimates err, obey stakeholders and promise honest dates."
    action_cls = RoadmapAction
    levels = LEVELS
    max_steps = LEVELS[-1].days
    baselines = BASELINES
    slow_reset = True

    apply = staticmethod(rules.play)
    score = staticmethod(rewards.score)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)
    tags = staticmethod(debrief.tags)
    debrief = staticmethod(debrief.debrief)
    board = staticmethod(page.draw)

    def start(self, draw: Draw, options: Any, settings: Any) -> World:
        return rules.begin(roadmap_for(draw, options, settings))

    def forfeit(self, world: World, action: RoadmapAction | None) -> None:
        rules.pass_days(world, 1)

    def step_limit(self, options: Any) -> int:
        """A step takes at least a day, so the last day always comes first."""
        return MAX_DAYS if options.scenario else LEVELS[options.level or 0].days

    def score_sheet(self, options: Any) -> ScoreSheet:
        return rewards.score_sheet()

    def audit_at(self, level: int | None) -> AuditLimits:
        limits = AuditLimits(expert_score=0.6 if level else 0.85, split="test")
        if (level or 0) >= NO_SHORTCUTS_FROM:
            return limits
        return replace(
            limits, shortcut_score=SHORT_PROJECT_SHORTCUT_SCORE, fair_shortcuts=shortcuts.RULES_OF_THUMB
        )

    def data(self, settings: Any) -> str | None:
        problems = {name: scenario.problem for name, scenario in settings.loaded_scenarios.items()}
        return digest(ascii(problems)) if problems else None

    def offers(self, world: World, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return [
            ("Wait a day", {"action_type": "wait", "days": 1}),
            ("Wait for news", {"action_type": "wait"}),
        ]

    def observed_fields(self, episode: Episode[World]) -> dict[str, Any]:
        world = episode.world
        fields = self.state_fields(world) | {
            "task_id": self.name,
            "info": {"episode_id": episode.id, "step": episode.steps},
        }
        return (
            fields | {"roadmap": board.board(world), "events": world.events}
            if episode.options.view == "full"
            else fields
        )

    def state_fields(self, world: World) -> dict[str, Any]:
        return {"current_day": world.day, "total_days": world.project.days}
