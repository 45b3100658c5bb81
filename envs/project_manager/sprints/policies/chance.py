"""The random policy: an even pick among the day's `choices`, made without listing them all."""

from bisect import bisect_right
from collections.abc import Generator
from itertools import accumulate
from random import Random
from typing import Any, get_args

from project_manager.models import ProjectManagerObservation, Skill, TaskView
from project_manager.sprints.problem import can_do


def chance(
    seen: ProjectManagerObservation, rng: Random
) -> Generator[dict[str, Any], ProjectManagerObservation, None]:
    able = {s: [dev.id for dev in seen.developers if can_do(dev.skill, s)] for s in get_args(Skill)}
    while True:
        seen = yield _pick(seen.tasks, able, rng)


def _pick(tasks: list[TaskView], able: dict[Skill, list[str]], rng: Random) -> dict[str, Any]:
    movable = [task for task in tasks if task.status != "done" and task.status != "in_progress"]
    moves = [1 if task.status == "blocked" else len(able[task.required_skill]) for task in movable]
    # Move 0 is to skip, and each task's moves follow from its start.
    starts = list(accumulate(moves, initial=1))
    move = rng.randrange(starts[-1])
    if move == 0:
        return {"action_type": "skip"}
    at = bisect_right(starts, move) - 1
    task = movable[at]
    if task.status == "blocked":
        return {"action_type": "unblock", "task_id": task.id}
    return {
        "action_type": "assign",
        "task_id": task.id,
        "dev_id": able[task.required_skill][move - starts[at]],
    }
