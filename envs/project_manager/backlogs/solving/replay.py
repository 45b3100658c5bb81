"""Plays a plan through the real rules. Only what happens there is reported."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from project_manager.models import BACKLOG, ProjectManagerAction
from project_manager.sprints import rewards, rules
from project_manager.sprints.problem import POINT, Problem, can_do
from project_manager.sprints.world import World

Staffing = Callable[[World], Mapping[str, str]]
"""Gives today's developer for each task that is to be worked on."""


@dataclass(frozen=True)
class Stint:
    task_id: str
    dev_id: str
    first_day: int
    last_day: int


@dataclass(frozen=True)
class Played:
    score: float
    finished: dict[str, int]
    stints: list[Stint]
    actions: list[dict[str, Any]]
    """One for each day."""
    debts: list[int]

    @property
    def rank(self) -> tuple[float, int, int]:
        """Of two plans with one score, the better finishes more, and sooner."""
        return round(self.score, 9), len(self.finished), -sum(self.finished.values())


def replay(problem: Problem, staffing: Staffing) -> Played:
    world, actions, debts = rules.begin(problem), [], []
    stints: dict[tuple[str, str], list[Stint]] = {}
    while not world.over:
        day, wanted = world.day, staffing(world)
        held = {work.task.id: dev_id for dev_id, person in world.people.items() for work in person.queue}
        moves = {task_id: BACKLOG for task_id in held if task_id not in wanted}
        moves |= {task_id: dev_id for task_id, dev_id in wanted.items() if held.get(task_id) != dev_id}
        plan = {"action_type": "sprint_plan", "task_ids": [*moves], "dev_ids": [*moves.values()]}
        actions.append(plan if moves else {"action_type": "skip"})
        debts.append(len(world.debt))
        before = {task_id: world.work[task_id].left for task_id in wanted}
        rules.play(world, ProjectManagerAction.model_validate(actions[-1]))
        for task_id, dev_id in wanted.items():
            if world.work[task_id].left < before[task_id]:
                theirs = stints.setdefault((task_id, dev_id), [])
                goes_on = theirs and theirs[-1].last_day == day - 1
                theirs.append(
                    replace(theirs.pop(), last_day=day) if goes_on else Stint(task_id, dev_id, day, day)
                )
    in_order = sorted((stint for theirs in stints.values() for stint in theirs), key=lambda s: s.first_day)
    return Played(rewards.score(world), world.finished, in_order, actions, debts)


def in_turn(stints: Sequence[Stint]) -> Staffing:
    """Each takes their next task as soon as they can, whatever day it was planned for."""
    queues: dict[str, list[str]] = {}
    for stint in sorted(stints, key=lambda stint: stint.first_day):
        queues.setdefault(stint.dev_id, []).append(stint.task_id)
    planned = {stint.task_id for stint in stints}

    def staffing(world: World) -> dict[str, str]:
        wanted = {}
        for dev_id, queue in queues.items():
            task_id = next((task_id for task_id in queue if task_id in world.unfinished), None)
            if task_id and not world.work[task_id].waits_for:
                wanted[task_id] = dev_id
        return _with_spare_work(world, wanted, planned)

    return staffing


def by_day(stints: Sequence[Stint], planned: Collection[str]) -> Staffing:
    def staffing(world: World) -> dict[str, str]:
        today = (stint for stint in stints if stint.first_day <= world.day <= stint.last_day)
        wanted = {stint.task_id: stint.dev_id for stint in today if stint.task_id in world.unfinished}
        return _with_spare_work(world, wanted, planned)

    return staffing


def _with_spare_work(world: World, wanted: dict[str, str], planned: Collection[str]) -> dict[str, str]:
    """Idle people take what the plan gave up on, which pays debt. They drop it when the plan needs them."""
    spare = [work for work in world.unfinished.values() if work.task.id not in planned and not work.waits_for]
    spare.sort(key=lambda work: (work.owner is None, work.left))
    busy = set(wanted.values())
    idle = {k: p.developer for k, p in world.people.items() if k not in busy and not p.away_until(world.day)}
    for work in spare:
        able = [
            k for k, d in idle.items() if can_do(d.skill, work.task.skill) and work.left <= d.capacity * POINT
        ]
        if able:
            wanted[work.task.id] = idle.pop(work.owner if work.owner in able else able[0]).id
    return wanted
