"""What each action changes. A refused action changes nothing, and says what would have worked."""

from collections.abc import Iterable, Mapping
from itertools import islice

from project_manager.models import BACKLOG, ProjectManagerAction
from project_manager.sprints.directory import Directory
from project_manager.sprints.problem import LOWEST_PRIORITY, can_do
from project_manager.sprints.world import Person, Work, World
from shipgym.errors import Refusal

MAX_SUGGESTIONS = 12


def carry_out(world: World, action: ProjectManagerAction) -> None:
    task_id, dev_id = action.task_id or "", action.dev_id or ""
    match action.action_type:
        case "assign":
            _assign(world, _open_work(world, _tasks(world), task_id), dev_id)
        case "reassign":
            _reassign(world, _open_work(world, _tasks(world), task_id), dev_id)
        case "reprioritize":
            assert action.new_priority is not None
            _reprioritize(world, _open_work(world, _tasks(world), task_id), action.new_priority)
        case "unblock":
            _unblock(world, _open_work(world, _tasks(world), task_id))
        case "sprint_plan":
            _plan(world, _entries(action.task_ids, world.work), _entries(action.dev_ids, world.people))


def unassign(world: World, work: Work) -> None:
    if work.owner is not None:
        world.people[work.owner].put_down(work)
        work.owner = None


def _entries(written: list[str] | None, known: Mapping[str, object]) -> list[str]:
    """The text prints lists as "T01 T04", so models write them that way."""
    entries = []
    for entry in written or []:
        parts = entry.split()
        is_list = entry not in known and all(part in known or part == BACKLOG for part in parts)
        entries += parts if is_list else [entry]
    return entries


def _assign(world: World, work: Work, dev_id: str) -> None:
    if work.owner is not None:
        raise Refusal(f"{work.task.id} is already with {work.owner}; use reassign to move it.")
    person = _taker(world, _team(world), work, dev_id)
    if person is None:
        raise Refusal(f"{work.task.id} is already in the backlog; name a developer.")
    _enqueue(world, work, person)


def _reassign(world: World, work: Work, dev_id: str) -> None:
    if work.owner is None:
        raise Refusal(f"{work.task.id} is with nobody; use assign.")
    person = _taker(world, _team(world), work, dev_id)
    if person is world.people[work.owner]:
        raise Refusal(f'{work.task.id} is already with {work.owner}; name someone else, or "{BACKLOG}".')
    unassign(world, work)
    if person is not None:
        _enqueue(world, work, person)


def _reprioritize(world: World, work: Work, priority: int) -> None:
    work.priority = priority
    world.plan.pop(work.task.id, None)
    if work.owner is not None:
        queue = world.people[work.owner].queue
        queue.remove(work)
        # It goes ahead of its equals, so that priority 1 always means "next"; 5 means "last".
        ahead_of = [at for at, other in enumerate(queue) if other.priority >= priority]
        queue.insert(ahead_of[0] if ahead_of and priority < LOWEST_PRIORITY else len(queue), work)


def _unblock(world: World, work: Work) -> None:
    if not work.blocked:
        blocked = _some(task_id for task_id, other in world.work.items() if other.blocked)
        waits = work.waits_for
        cause = f" It waits for {_some(waits)} to be finished." if waits else ""
        raise Refusal(f"{work.task.id} is not blocked.{cause} Blocked tasks: {blocked}.")
    work.blocked = False


def _plan(world: World, task_ids: list[str], dev_ids: list[str]) -> None:
    tasks, team = _tasks(world), _team(world)
    works = [_open_work(world, tasks, task_id) for task_id in task_ids]
    if not works or len(set(works)) < len(works):
        raise Refusal("task_ids must name at least one task, and none twice.")
    if dev_ids and len(dev_ids) != len(works):
        raise Refusal(f"Give one of dev_ids for each of the {len(works)} task_ids, not {len(dev_ids)}.")
    moves = [(work, _taker(world, team, work, dev_id)) for work, dev_id in zip(works, dev_ids, strict=False)]
    world.plan = {work.task.id: place for place, work in enumerate(works)}
    for work, person in moves:
        unassign(world, work)
        if person is not None:
            person.take(work, len(person.queue))
        else:
            del world.plan[work.task.id]
    for person in world.people.values():
        if len(person.queue) > 1:
            person.queue.sort(key=lambda work: world.plan.get(work.task.id, len(works)))


def _enqueue(world: World, work: Work, person: Person) -> None:
    """A planned task takes its place in the plan; any other goes ahead of those with a lower priority."""
    place = world.plan.get(work.task.id)

    def goes_before(other: Work) -> bool:
        if place is None:
            return work.priority < other.priority
        return place < world.plan.get(other.task.id, place + 1)

    at = next((at for at, other in enumerate(person.queue) if goes_before(other)), len(person.queue))
    person.take(work, at)


def _tasks(world: World) -> Directory[Work]:
    return Directory(world.work, "T", lambda work: work.task.name)


def _team(world: World) -> Directory[Person]:
    return Directory(world.people, "dev", lambda person: person.developer.name)


def _open_work(world: World, tasks: Directory[Work], written: str) -> Work:
    work = tasks.find(written)
    if work is None or work.done:
        problem = f"There is no task {written!r}" if work is None else f"{work.task.id} is done"
        raise Refusal(f"{problem}. Open tasks: {_some(world.unfinished)}.")
    return work


def _taker(world: World, team: Directory[Person], work: Work, written: str) -> Person | None:
    """Who is to get a task, or None for the backlog."""
    if written.strip().lower() == BACKLOG:
        return None
    person, skill = team.find(written), work.task.skill
    if person is None or not can_do(person.developer.skill, skill):
        problem = f"{person.developer.id} lacks the skill" if person else f"There is no developer {written!r}"
        able = _some(k for k, other in world.people.items() if can_do(other.developer.skill, skill))
        raise Refusal(f"{problem}. {work.task.id} needs {skill}: choose from {able}.")
    return person


def _some(ids: Iterable[str]) -> str:
    shown = list(islice(ids, MAX_SUGGESTIONS + 1))
    return " ".join(shown[:MAX_SUGGESTIONS]) + (" ..." if len(shown) > MAX_SUGGESTIONS else "") or "none"
