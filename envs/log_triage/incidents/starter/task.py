"""Plays a drill by the incidents' own rules, with short lines in place of their logs."""

from typing import Any, cast

from log_triage.incidents import debrief, rules
from log_triage.incidents.generator import Cause
from log_triage.incidents.starter import rewards, view
from log_triage.incidents.starter.actions import CURES, Mend
from log_triage.incidents.starter.generator import LEVELS, Drill, generate
from log_triage.incidents.starter.policies import BASELINES
from log_triage.incidents.task import OnCall
from log_triage.incidents.world import Line, World
from log_triage.models import LogTriageAction
from shipgym.core.actions import PlainAction
from shipgym.core.models import Debrief, ResetOptions
from shipgym.core.rewards import ScoreSheet
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.core.task import AuditLimits
from shipgym.errors import Refusal


class Starter(OnCall):
    name = "starter"
    description = "Which of these services is the cause? Then a call graph, a query and a remedy."
    action_cls = Mend
    levels = LEVELS
    chance = tuple(level.chance for level in LEVELS)
    max_steps = LEVELS[-1].max_steps
    baselines = BASELINES

    score = staticmethod(rewards.score)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)

    def action_at(self, level: int | None) -> type[PlainAction]:
        return LEVELS[level or 0].action_cls

    def audit_at(self, level: int | None) -> AuditLimits:
        return AuditLimits.near(self.chance[level or 0], least_episodes=1_000)

    def step_limit(self, options: ResetOptions) -> int:
        return LEVELS[options.level or 0].max_steps

    def score_sheet(self, options: ResetOptions) -> ScoreSheet:
        return rewards.score_sheet(options)

    def start(self, draw: Draw, options: ResetOptions, settings: Settings) -> World:
        drill = generate(draw)
        world = rules.begin(drill, draw.rng("weather"))
        _show(world, drill.statuses)
        return world

    def apply(self, world: World, action: Any) -> None:
        drill, value = cast(Drill, world.incident), action.value.strip().lower()
        if action.action_type == "remediate" and world.remedies:
            raise Refusal("You have used your one remedy.")
        if value == "all":
            raise Refusal(f"Name one service: {', '.join(drill.statuses)}.")
        rules.play(world, LogTriageAction(action_type=action.action_type, value=value))
        asked = [value] if action.action_type == "request_more_logs" else []
        _show(world, {name: f"{name}: {drill.own_logs[name]}" for name in asked})
        if world.blamed and (world.remedies or not drill.rung.remedy):
            world.closed_as = "resolve"

    def forfeit(self, world: World, action: Any) -> None:
        rules.lose_minute(world, None)
        _show(world, {})

    def tags(self, world: World) -> dict[str, str]:
        cause = cast(Cause, world.incident.cause)
        return {"fault": cause.fault.name, "callers": str(cause.service.depth)}

    def debrief(self, world: World) -> Debrief:
        cause = cast(Cause, world.incident.cause)
        name, weights, marks = cause.service.name, rewards.weights(world), rewards.marks(world)
        return Debrief.of(
            f"{name} was faulty." + "".join(f" {s.name} had planned work." for s in world.incident.busy),
            f"Blame {name}{f', and apply {cause.fault.cures[0]}:{name}' if weights['remedy'] else ''}.",
            {debrief.MISSES[part]: weight - marks[part] for part, weight in weights.items()},
        )

    def offers(self, world: World, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        drill = cast(Drill, world.incident)
        found = [
            (f"Logs of {name}", "request_more_logs", name)
            for name in drill.statuses
            if drill.rung.planned_work
        ]
        if world.blamed:
            found += [(remedy, "remediate", f"{remedy}:{world.blamed.name}") for remedy in CURES]
        else:
            found += [(f"Blame {name}", "identify_root_cause", name) for name in drill.statuses]
        return [(label, {"action_type": verb, "value": value}) for label, verb, value in found]


def _show(world: World, lines: dict[str, str]) -> None:
    world.logs = [Line(60 * world.minute, "INFO", name, None, message) for name, message in lines.items()]
