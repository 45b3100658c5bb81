"""Joins the family into a task.

Its modules need NumPy and SQLite, so they are imported on the first reset: other tasks' servers stay small.
"""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from log_triage.outages.actions import MAX_STEPS, OutageAction
from log_triage.outages.levels import LEVELS, NEEDLESS_ONE_IN
from shipgym.core.models import Debrief, ResetOptions
from shipgym.core.policies import Baselines
from shipgym.core.rewards import ScoreSheet
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.core.task import AuditLimits, Episode, Task

if TYPE_CHECKING:
    from log_triage.outages.world import World

NO_SHORTCUTS_FROM = 3
"""Below this level there are so few suspects that a rule of thumb is often right, as it is meant to be."""


class OutageTask(Task["World"]):
    name = "outage"
    description = "Work out a simulated outage by querying its telemetry, mend it, and name its cause."
    action_cls = OutageAction
    levels = LEVELS
    max_steps = MAX_STEPS
    slow_reset = slow_ending = True

    @cached_property
    def baselines(self) -> Baselines:  # type: ignore[override]
        from log_triage.outages.policies import BASELINES

        return BASELINES

    def audit_at(self, level: int | None) -> AuditLimits:
        from log_triage.outages.policies.shortcuts import GUESSES

        return AuditLimits(
            fair_shortcuts=() if (level or 0) >= NO_SHORTCUTS_FROM else GUESSES,
            expert_score=0.6 if level else 0.9,
            split="test",
            episodes_in_blocks_of=NEEDLESS_ONE_IN,
        )

    def start(self, draw: Draw, options: ResetOptions, settings: Settings) -> "World":
        from log_triage.outages.generator import generate
        from log_triage.outages.world import World

        return World.at_page(generate(draw))

    def apply(self, world: "World", action: OutageAction) -> None:
        from log_triage.outages import rules

        rules.play(world, action)

    def forfeit(self, world: "World", action: OutageAction | None) -> None:
        from log_triage.outages import rules

        rules.forfeit(world)

    def concluded(self, world: "World") -> bool:
        return world.closed

    def score(self, world: "World") -> float:
        from log_triage.outages import rewards

        return rewards.score(world)

    def score_sheet(self, options: ResetOptions) -> ScoreSheet:
        from log_triage.outages import rewards

        return rewards.score_sheet()

    def briefing(self, world: "World") -> str:
        from log_triage.outages import view

        return view.briefing(world)

    def update(self, world: "World") -> str:
        from log_triage.outages import view

        return view.update(world)

    def tags(self, world: "World") -> dict[str, str]:
        from log_triage.outages import debrief

        return debrief.tags(world)

    def debrief(self, world: "World") -> Debrief:
        from log_triage.outages import debrief

        return debrief.debrief(world)

    def board(self, world: "World", scene: Scene) -> str:
        from log_triage.outages import page

        return page.draw(world, scene)

    def offers(self, world: "World", seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return [
            ("Overview", {"action_type": "overview"}),
            ("Latest changes", {"action_type": "list_changes"}),
            ("Wait 5 minutes", {"action_type": "wait", "number": 5}),
        ]

    def observed_fields(self, episode: Episode["World"]) -> dict[str, Any]:
        from log_triage.outages import view

        world = episode.world
        fields = self.state_fields(world) | {
            "step_count": episode.steps,
            "cumulative_score": episode.cumulative_reward,
            "last_action_feedback": world.feedback,
            "invalid_action_error": episode.refusal,
        }
        bulky = {"results": world.results, "active_alerts": view.alerts(world.outage)}
        return fields | bulky if episode.options.view == "full" else fields

    def state_fields(self, world: "World") -> dict[str, Any]:
        return {
            "task_id": self.name,
            "max_steps": MAX_STEPS,
            "time_elapsed_seconds": 60 * world.minute,
            "remedies": [str(remedy) for remedy in world.remedies.values()],
        }
