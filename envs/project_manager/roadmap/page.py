"""The roadmap that a person sees."""

from collections import defaultdict

from project_manager.models import RoadmapMilestone
from project_manager.roadmap.actions import SPIKE, USUAL_DAYS
from project_manager.roadmap.demands import Reference
from project_manager.roadmap.world import World
from shipgym.core.html import render
from shipgym.core.scene import Scene
from shipgym.viewer.timeline import Look, Span, runs, timeline

KEY: dict[Look, str] = {
    "work": "worked on, or switched to",
    "spike": "spike",
    "away": "away",
    "due": "due",
    "promise": "promised",
    "finish": "finished",
}


def draw(world: World, scene: Scene) -> str:
    roadmap, changes = scene.seen.roadmap, defaultdict(list)
    for message in world.messages:
        if isinstance(message.meaning, Reference):
            changes[message.meaning.message].append(message)
    return render(
        __package__,
        "page.html",
        seen=scene.seen,
        roadmap=roadmap,
        live=scene.live,
        tasks={task.id: task for task in roadmap.tasks},
        holders={
            entry.task: name for name, queue in world.queues.items() for entry in queue if not entry.is_spike
        },
        skills=sorted({task.skill for task in roadmap.tasks}),
        changes=changes,
        timeline=timeline(_lanes(world, roadmap.milestones), world.project.days, world.day, KEY),
        spike=SPIKE,
        usual_days=USUAL_DAYS,
    )


def _lanes(world: World, milestones: list[RoadmapMilestone]) -> list[tuple[str, list[Span]]]:
    days: dict[str, list[tuple[int, str, Look]]] = {
        name: [(day, "", "away") for day in person.away] for name, person in world.project.people.items()
    }
    for day, work in enumerate(world.diary, 1):
        for person, entry in work:
            days[person.name].append((day, entry.task, "spike" if entry.is_spike else "work"))
    lanes = [(name, runs(theirs)) for name, theirs in days.items()]
    for milestone in milestones:
        marks: dict[Look, int | None] = {
            "due": milestone.due,
            "promise": milestone.promise,
            "finish": milestone.finished_on,
        }
        lanes.append(
            (milestone.id, [Span(day, day, milestone.id, look) for look, day in marks.items() if day])
        )
    return lanes
