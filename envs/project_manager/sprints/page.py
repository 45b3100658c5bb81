"""The sprint board that a person sees."""

from typing import Any

from project_manager.sprints.problem import can_do
from project_manager.sprints.world import World
from shipgym.core.html import render

OFFERS_PER_DEVELOPER = 3


def board(world: World, seen: dict[str, Any]) -> str:
    late = {task_id for task_id in world.finished if not world.on_time(world.work[task_id].task)}
    return render(__package__, "page.html", seen=seen, late=late)


def offers(world: World) -> list[tuple[str, dict[str, Any]]]:
    found: list[tuple[str, dict[str, Any]]] = [
        ("Wait a day", {"action_type": "skip"}),
        ("Wait for news", {"action_type": "skip", "days": world.problem.sprint_length}),
    ]
    found += [
        (f"Unblock {task_id}", {"action_type": "unblock", "task_id": task_id})
        for task_id, work in world.work.items()
        if work.blocked
    ]
    ready = [work.task for work in world.work.values() if work.owner is None and not work.waits_for]
    ready.sort(key=lambda task: (task.deadline < world.day, task.deadline))
    skills = {person.developer.skill for person in world.people.values()}
    soonest = {skill: [task for task in ready if can_do(skill, task.skill)] for skill in skills}
    for developer in (person.developer for person in world.people.values() if not person.queue):
        found += [
            (
                f"{task.id} → {developer.name}",
                {"action_type": "assign", "task_id": task.id, "dev_id": developer.id},
            )
            for task in soonest[developer.skill][:OFFERS_PER_DEVELOPER]
        ]
    return found
