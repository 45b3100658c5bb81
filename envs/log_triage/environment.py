"""Joins the generator, the rules, the rewards and the views into an OpenEnv environment."""

from typing import Any

from log_triage.incidents import board, page, rewards, rules, view
from log_triage.incidents.generator import LEVELS, generate
from log_triage.incidents.world import World
from log_triage.models import LogTriageAction, LogTriageObservation, LogTriageState
from shipgym.core.environment import Episode, EpisodeEnvironment
from shipgym.core.models import ResetOptions
from shipgym.core.seeding import Draw


class LogTriageEnvironment(EpisodeEnvironment[LogTriageAction, LogTriageObservation, LogTriageState, World]):
    name = "log_triage"
    version = "1.0.0"
    description = "Find the cause of an incident in logs and metrics, page the right team and mend it."
    tasks = tuple(LEVELS)
    default_task = "single_crash"
    action_cls = LogTriageAction
    observation_cls = LogTriageObservation
    state_cls = LogTriageState

    apply = staticmethod(rules.play)
    forfeit = staticmethod(rules.lose_minute)
    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)

    def start(self, draw: Draw, options: ResetOptions) -> World:
        return rules.begin(generate(draw), draw.rng("weather"))

    def render_web(self, observation: dict[str, Any]) -> str:
        return page.board(observation)

    def web_actions(self, observation: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return page.offers(observation)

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
