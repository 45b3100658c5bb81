"""Joins the generator, the rules, the rewards and the views into an OpenEnv environment."""

from typing import Any

from log_triage import page, rewards, rules, symptoms, view
from log_triage.generator import LEVELS, generate
from log_triage.models import LogTriageAction, LogTriageObservation, LogTriageState
from log_triage.world import World
from shipgym.core.environment import Episode, EpisodeEnvironment
from shipgym.core.models import ResetOptions
from shipgym.core.rewards import ScoreSheet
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

    def start(self, draw: Draw, options: ResetOptions) -> World:
        return rules.begin(generate(draw), draw.rng("weather"))

    def apply(self, world: World, action: LogTriageAction) -> str | None:
        return rules.play(world, action)

    def forfeit(self, world: World) -> None:
        rules.lose_minute(world)

    def final_score(self, world: World) -> float | None:
        return rewards.score(world) if world.over else None

    def score_sheet(self, options: ResetOptions) -> ScoreSheet:
        return rewards.score_sheet()

    def narrate(self, world: World, first: bool) -> str:
        return view.briefing(world) if first else view.update(world)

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
            "invalid_action_error": world.refusal,
        }
        return fields | _dashboard(world) if episode.options.view == "full" else fields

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


def _dashboard(world: World) -> dict[str, Any]:
    now, services = view.timestamp(world, 60 * world.minute), view.in_order(world)
    return {
        "active_alerts": view.active_alerts(world),
        "logs": [{"timestamp": view.timestamp(world, line.second), **line._asdict()} for line in world.logs],
        "system_state": {
            service.name: {
                "name": service.name,
                "status": symptoms.status(health := world.health[service]),
                "error_rate": round(health.errors, 4),
                "latency_p99_ms": round(service.usual_latency * health.slowdown),
                "last_updated": now,
            }
            for service in services
        },
        "services": [
            {
                "name": service.name,
                "kind": service.kind,
                "owner": service.owner,
                "calls": sorted(callee.name for callee, _ in service.calls),
                "usual_latency_ms": service.usual_latency,
                "audience": service.audience if service.kind == "gateway" else None,
            }
            for service in services
        ],
    }
