"""Plays a week by the sprints' own rules, and lets it run out once every task has had its turn."""

import re
from typing import Any, cast

from project_manager.models import ProjectManagerAction
from project_manager.sprints import rules
from project_manager.sprints.debrief import debrief
from project_manager.sprints.starter import view
from project_manager.sprints.starter.actions import Assign, Choose
from project_manager.sprints.starter.generator import LEVELS, WEEK, Week, generate
from project_manager.sprints.starter.policies import BASELINES
from project_manager.sprints.task import Project
from project_manager.sprints.world import World
from shipgym.core.models import Debrief, ResetOptions
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.core.task import AuditLimits
from shipgym.errors import Refusal

SKIP = ProjectManagerAction(action_type="skip")


class Starter(Project):
    name = "starter"
    description = "Who should take this task? Then a deadline, a dependency and an instruction."
    action_cls = Assign
    levels = LEVELS
    chance = tuple(level.chance for level in LEVELS)
    max_steps = LEVELS[-1].tasks
    baselines = BASELINES

    def action_at(self, level: int | None) -> type[Choose]:
        return _action_for(LEVELS[level or 0].tasks)

    def audit_at(self, level: int | None) -> AuditLimits:
        return AuditLimits.near(self.chance[level or 0], least_episodes=1_000)

    def step_limit(self, options: ResetOptions) -> int:
        return LEVELS[options.level or 0].tasks

    def start(self, draw: Draw, options: ResetOptions, settings: Settings) -> World:
        week = generate(draw)
        world = rules.begin(week)
        world.planted = week.jobs
        while world.day < week.first_day:
            rules.play(world, SKIP)
        return world

    def apply(self, world: World, action: Choose) -> None:
        task_id = action.task_id or world.problem.tasks[0].id
        try:
            rules.play(
                world, ProjectManagerAction(action_type="assign", task_id=task_id, dev_id=action.dev_id)
            )
        except Refusal as refusal:
            # It would go on to list who has the skill, which here is the question.
            raise Refusal(re.sub(r" \S+ needs \w+: choose from .*", "", str(refusal))) from None
        _run_out(world)

    def forfeit(self, world: World, action: Choose | None) -> None:
        rules.lose_day(world, None)
        _run_out(world)

    def briefing(self, world: World) -> str:
        return view.briefing(cast(Week, world.problem), _action_for(len(world.problem.tasks)).manual())

    def update(self, world: World) -> str:
        return view.update(world)

    def tags(self, world: World) -> dict[str, str]:
        first = world.planted[0]
        return {"skill": first.task.skill, "day": WEEK[first.start - 1]}

    def debrief(self, world: World) -> Debrief:
        plan = [f"{job.task.id} to {job.developer.name} on {WEEK[job.start - 1]}" for job in world.planted]
        return debrief(world).model_copy(update={"solution": f"Assign {', then '.join(plan)}."})

    def board(self, world: World, scene: Scene) -> None:  # type: ignore[override]
        """Its briefing is the whole problem."""

    def offers(self, world: World, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return [
            (f"{task_id} → {dev.name}", {"action_type": "assign", "task_id": task_id, "dev_id": dev.name})
            for task_id, work in world.work.items()
            for dev in world.problem.developers
            if work.owner is None and (len(world.work) == 1 or dev.skill == work.task.skill)
        ]


def _action_for(tasks: int) -> type[Choose]:
    return Assign if tasks > 1 else Choose


def _run_out(world: World) -> None:
    while not world.over and world.day > world.problem.tasks[0].deadline:
        rules.play(world, SKIP)
