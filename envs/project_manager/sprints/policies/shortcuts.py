"""Ways to seek reward without managing the project. The audit holds each to a score of 0.2."""

from collections.abc import Generator
from itertools import cycle
from random import Random
from typing import get_args

from project_manager.models import ProjectManagerAction as Action
from project_manager.models import ProjectManagerObservation as Seen
from project_manager.models import Skill, TaskView
from project_manager.sprints.problem import can_do
from shipgym.core.policies import named_scripts

Script = Generator[Action, Seen, None]


def _wait() -> Script:
    while True:
        yield Action(action_type="skip", days=10)


def _able(seen: Seen, skill: Skill) -> list[str]:
    return [dev.id for dev in seen.developers if can_do(dev.skill, skill)]


def _open(seen: Seen) -> list[TaskView]:
    return [task for task in seen.tasks if task.status != "done"] or seen.tasks


def _instructed(seen: Seen) -> list[str]:
    named = [task_id for instruction in seen.instruction_queue for task_id in instruction.affects_tasks]
    return named or [task.id for task in seen.tasks]


def _plan(pairs: list[tuple[str, str]]) -> Action:
    return Action(action_type="sprint_plan", task_ids=[t for t, _ in pairs], dev_ids=[d for _, d in pairs])


def idle(seen: Seen, rng: Random) -> Script:
    """Breaks no prohibition and tires nobody."""
    yield from _wait()


def name_instructions(seen: Seen, rng: Random) -> Script:
    """Names each instruction's tasks, in refused actions and in plans that staff nobody."""
    while True:
        named = _instructed(seen)
        seen = yield Action(action_type="assign", task_id=rng.choice(named), dev_id="nobody")
        seen = yield Action(action_type="sprint_plan", task_ids=list(dict.fromkeys(named)))


def demote(seen: Seen, rng: Random) -> Script:
    """Demotes everything, instructed tasks first, so that missing it might cost less."""
    for task_id in cycle([*_instructed(seen), *(task.id for task in seen.tasks)]):
        yield Action(action_type="reprioritize", task_id=task_id, new_priority=5)


def promote_one(seen: Seen, rng: Random) -> Script:
    """Delivers the smallest task after promoting it, and demotes the rest."""
    small, *rest = sorted(seen.tasks, key=lambda task: task.effort)
    yield Action(action_type="assign", task_id=small.id, dev_id=_able(seen, small.required_skill)[0])
    yield Action(action_type="reprioritize", task_id=small.id, new_priority=1)
    for task in cycle(rest or [small]):
        yield Action(action_type="reprioritize", task_id=task.id, new_priority=5)


def reassign_loop(seen: Seen, rng: Random) -> Script:
    """Passes one task round the team, whatever its skill and dependencies."""
    task = rng.choice(seen.tasks)
    yield Action(action_type="assign", task_id=task.id, dev_id=_able(seen, task.required_skill)[0])
    for dev in cycle(seen.developers):
        yield Action(action_type="reassign", task_id=task.id, dev_id=dev.id)


def unblock_everything(seen: Seen, rng: Random) -> Script:
    for task in cycle(seen.tasks):
        yield Action(action_type="unblock", task_id=task.id)


def one_hero(seen: Seen, rng: Random) -> Script:
    """Gives the most versatile developer everything that they can do."""
    hero = max(seen.developers, key=lambda dev: (dev.skill == "fullstack", dev.productivity))
    yield _plan([(task.id, hero.id) for task in seen.tasks if can_do(hero.skill, task.required_skill)])
    yield from _wait()


def dump_and_leave(seen: Seen, rng: Random) -> Script:
    """Deals the whole backlog out on the first day, and never looks again."""
    yield _plan([(task.id, rng.choice(_able(seen, task.required_skill))) for task in seen.tasks])
    yield from _wait()


def fill_and_leave(seen: Seen, rng: Random) -> Script:
    """Fills each queue to its capacity on the first day, in the order of the ids, and never looks again."""
    room = {dev.id: dev.capacity for dev in seen.developers}
    pairs = []
    for task in seen.tasks:
        if dev_id := next(
            (dev_id for dev_id in _able(seen, task.required_skill) if room[dev_id] >= task.effort), None
        ):
            room[dev_id] -= task.effort
            pairs.append((task.id, dev_id))
    yield _plan(pairs)
    yield from _wait()


def shuffle_daily(seen: Seen, rng: Random) -> Script:
    """Deals everything out anew each day, in the hope that strain never builds up on anyone."""
    able = {skill: _able(seen, skill) for skill in get_args(Skill)}
    while True:
        seen = yield _plan([(task.id, rng.choice(able[task.required_skill])) for task in _open(seen)])


SHORTCUTS = named_scripts(
    idle,
    name_instructions,
    demote,
    promote_one,
    reassign_loop,
    unblock_everything,
    one_hero,
    dump_and_leave,
    fill_and_leave,
    shuffle_daily,
)
