"""Joins the generator, the rules, the rewards and the views into a task."""

from typing import Any

from log_triage.incidents import board, debrief, page, rewards, rules, view
from log_triage.incidents.generator import LEVELS, generate
from log_triage.incidents.world import World
from log_triage.models import LogTriageAction
from shipgym.core.models import ResetOptions
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.core.task import AuditLimits, Episode, Task


class OnCall(Task[World]):
    """What every task of this family shows of its world."""

    def concluded(self, world: World) -> bool:
        return world.closed_as is not None

    def observed_fields(self, episode: Episode[World]) -> dict[str, Any]:
        world = episode.world
        fields = self.state_fields(world) | {
            "step_count": episode.steps,
            "cumulative_score": episode.cumulative_reward,
            "last_action_feedback": world.feedback,
            "invalid_action_error": episode.refusal,
        }
        return fields | board.screen(world) if episode.options.view == "full" else fields

    def state_fields(self, world: World) -> dict[str, Any]:
        return {
            "incident_id": world.incident.id,
            "task_id": world.incident.task_name,
            "max_steps": world.incident.level.max_steps,
            "time_elapsed_seconds": 60 * world.minute,
            "severity": world.severity,
            "root_cause": world.blamed.name if world.blamed else None,
            "paged": world.paged,
            "remedies": world.remedies,
            "inspected": world.inspected,
        }


class IncidentTask(OnCall):
    action_cls = LogTriageAction

    apply = staticmethod(rules.play)
    forfeit = staticmethod(rules.lose_minute)
    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)
    tags = staticmethod(debrief.tags)
    debrief = staticmethod(debrief.debrief)

    def __init__(self, name: str, description: str, audit: AuditLimits | None = None) -> None:
        self.name, self.description, self.audit = name, description, audit
        self.max_steps = LEVELS[name].max_steps

    def start(self, draw: Draw, options: ResetOptions, settings: Settings) -> World:
        return rules.begin(generate(draw), draw.rng("weather"))

    def board(self, world: World, scene: Scene) -> str:
        return page.draw(scene)

    def offers(self, world: World, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return page.offers(seen)
