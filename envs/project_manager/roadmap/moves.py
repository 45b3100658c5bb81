"""What a plan changes. A refused one changes nothing, and says what would have worked."""

from collections import Counter
from collections.abc import Collection

from project_manager.roadmap.actions import SPIKE, RoadmapAction
from project_manager.roadmap.project import Person
from project_manager.roadmap.world import Entry, World
from shipgym.errors import Refusal


def carry_out(world: World, action: RoadmapAction) -> None:
    project, given = world.project, action.queues or []
    names = [_named(queue.person, project.people, "person") for queue in given]
    queues = {
        name: [_entry(world, project.people[name], written) for written in queue.tasks]
        for name, queue in zip(names, given, strict=True)
    }
    promises = {_named(p.milestone, project.milestones, "milestone"): p.day for p in action.promises or []}
    queued = Counter(entry.task for queue in queues.values() for entry in queue if not entry.is_spike)
    if twice := [name for name, count in (queued + Counter(names)).items() if count > 1]:
        raise Refusal(f"{twice[0]} is named twice. Name each task, and each person, at most once.")
    for name, queue in (world.queues | queues).items():
        kept = (
            queue
            if name in queues
            else (entry for entry in queue if entry.is_spike or entry.task not in queued)
        )
        world.queues[name] = [entry for entry in kept if is_open(world, entry)]
    world.promises |= promises


def is_open(world: World, entry: Entry) -> bool:
    return entry.task not in (world.known if entry.is_spike else world.finished)


def _entry(world: World, person: Person, written: str) -> Entry:
    tasks, name, not_before, is_spike = world.project.tasks, written.strip(), 0, False
    if name not in tasks and name.lower().startswith(SPIKE):
        name, is_spike = name[len(SPIKE) :], True
    if name not in tasks and (day := name.rpartition("@")[2].strip()).isdecimal() and "@" in name:
        name, not_before = name.rpartition("@")[0], int(day)
    task = tasks[_named(name, tasks, "task")]
    if task.skill not in person.skills:
        able = ", ".join(other.name for other in world.project.able[task.skill])
        raise Refusal(f"{task.id} needs {task.skill}, which {person.name} lacks. These have it: {able}.")
    return Entry(task.id, not_before, is_spike)


def _named(written: str, known: Collection[str], what: str) -> str:
    if written in known:
        return written
    for name in known:
        if name.lower() == written.strip().lower():
            return name
    raise Refusal(
        f"There is no {what} {written[:40]!r}. Write one as the briefing does, such as {next(iter(known))}."
    )
