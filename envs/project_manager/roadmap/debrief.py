"""Told at the end: why the estimates were wrong, what was broken, and the planted plan."""

from project_manager.roadmap import rewards
from project_manager.roadmap.demands import Reference
from project_manager.roadmap.world import World
from shipgym.core.models import Debrief


def tags(world: World) -> dict[str, str]:
    roadmap = world.roadmap
    capacity = sum(len(days) for days in world.project.workdays.values())
    overrun = sum(roadmap.efforts.values()) / sum(task.estimate for task in world.project.tasks.values())
    changes = any(isinstance(m.meaning, Reference) and m.meaning.kind != "also" for m in roadmap.messages)
    return {
        "overrun": f"{round(4 * overrun) / 4:g}x",
        "work_over_capacity": f"{round(4 * sum(roadmap.efforts.values()) / capacity) / 4:g}x",
        "messages": "changed" if changes else "kept",
    }


def debrief(world: World) -> Debrief:
    roadmap, marks = world.roadmap, rewards.marks(world)
    optimists, swamps = roadmap.overruns.optimists, roadmap.overruns.swamps
    problem = [
        *(f"Work that {name} estimated took {times} times as long." for name, times in optimists.items()),
        *(f"Work in {name} took {times} times as long." for name, times in swamps.items()),
        *(f"{id_} was broken: {how}." for id_, how in world.broken.items()),
        f"Finished: {_listed(world.delivered) or 'no milestone'}.",
    ]
    solution = [f"Promise and finish {_listed(roadmap.plan.ends)}. Cut the rest."]
    for name in world.project.people:
        jobs = [f"{job.task.id}@{job.first}" for job in roadmap.plan.jobs if job.person.name == name]
        solution.append(f"{name}: {' '.join(jobs) or 'nothing'}")
    lost = {
        "Less value was delivered than could be.": 1 - marks["delivery"],
        "Promises were wrong.": -marks["promises"],
        "Messages were broken.": -marks["messages"],
    }
    return Debrief.of("\n".join(problem), "\n".join(solution), lost)


def _listed(ends: dict[str, int]) -> str:
    return ", ".join(f"{id_} on day {day}" for id_, day in ends.items())
