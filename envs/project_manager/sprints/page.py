"""The sprint board that a person sees."""

from collections import defaultdict
from typing import Any

from project_manager.models import ProjectManagerObservation, TaskView
from project_manager.sprints.problem import can_do
from project_manager.sprints.world import World
from shipgym.core.html import render
from shipgym.core.scene import Scene
from shipgym.viewer.timeline import Look, Span, runs, timeline

OFFERS_PER_DEVELOPER = 3
COLUMNS = {
    "backlog": "Backlog",
    "in_progress": "Assigned",
    "blocked": "Blocked",
    "missed": "Tech debt",
    "done": "Done",
    "cancelled": "Cancelled",
}
KEY: dict[Look, str] = {
    "work": "worked on",
    "late": "worked on after its due day",
    "away": "away",
    "due": "a task in their queue is due",
}


def board(world: World, seen: dict[str, Any]) -> str:
    return draw(world, Scene([ProjectManagerObservation.model_validate(seen)]))


def draw(world: World, scene: Scene) -> str:
    seen, columns = scene.seen, defaultdict(list)
    for task in sorted(seen.tasks, key=lambda task: task.deadline):
        column = "cancelled" if task.id in world.dropped else task.status
        columns[column].append((task, _warnings(world, task)))
    present = [developer for developer in seen.developers if developer.is_available]
    skills = sorted({task.required_skill for task in seen.tasks})
    return render(
        __package__,
        "page.html",
        seen=seen,
        live=scene.live,
        columns=[(name, title, columns[name]) for name, title in COLUMNS.items() if columns[name]],
        names={developer.id: developer.name for developer in seen.developers},
        able={skill: [dev for dev in present if can_do(dev.skill, skill)] for skill in skills},
        withdrawals={given.withdraws: given for given in world.given if given.withdraws},
        timeline=_timeline(world, scene),
    )


def offers(world: World) -> list[tuple[str, dict[str, Any]]]:
    found: list[tuple[str, dict[str, Any]]] = [
        ("Wait a day", {"action_type": "skip"}),
        ("Wait for news", {"action_type": "skip", "days": world.problem.sprint_length}),
    ]
    wanted = [work for task_id, work in world.unfinished.items() if task_id not in world.dropped]
    found += [
        (f"Unblock {work.task.id}", {"action_type": "unblock", "task_id": work.task.id})
        for work in wanted
        if work.blocked
    ]
    ready = [work.task for work in wanted if work.owner is None and not work.waits_for and not work.blocked]
    ready.sort(key=lambda task: (task.deadline < world.day, task.deadline))
    free = [p.developer for p in world.people.values() if not p.queue and p.away_until(world.day) is None]
    skills = {developer.skill for developer in free}
    soonest = {skill: [task for task in ready if can_do(skill, task.skill)] for skill in skills}
    for developer in free:
        found += [
            (
                f"{task.id} → {developer.name}",
                {"action_type": "assign", "task_id": task.id, "dev_id": developer.id},
            )
            for task in soonest[developer.skill][:OFFERS_PER_DEVELOPER]
        ]
    return found


def _warnings(world: World, task: TaskView) -> list[str]:
    if task.id in world.dropped:
        return []
    if task.id in world.finished:
        return ["late"] * (world.finished[task.id] > task.deadline)
    waits_for = world.work[task.id].waits_for
    return [
        *["overdue"] * (task.deadline <= len(world.diary)),
        *["urgent"] * (task.task_type == "urgent_bug"),
        *[f"waits for {', '.join(waits_for)}"] * bool(waits_for),
    ]


def _timeline(world: World, scene: Scene) -> str:
    worked: dict[str, list[tuple[int, str, Look]]] = defaultdict(list)
    for day, shifts in enumerate(world.diary, 1):
        for task_id, shift in shifts.items():
            is_late = day > world.work[task_id].task.deadline
            worked[shift.dev_id].append((day, task_id, "late" if is_late else "work"))
    # An observation lists only the absences that have not ended.
    away = defaultdict[str, set[Span]](set)
    for developer in (developer for seen in scene.observations for developer in seen.developers):
        away[developer.id].update(Span(a.day_start, a.day_end, a.reason, "away") for a in developer.absences)
    rows = []
    for dev_id, person in world.people.items():
        queued = (work.task for work in person.queue if work.task.id not in world.dropped)
        due = [Span(task.deadline, task.deadline, task.id, "due") for task in queued]
        rows.append((person.developer.name, [*sorted(away[dev_id]), *runs(worked[dev_id]), *due]))
    return timeline(rows, world.problem.total_days, world.day, KEY)
