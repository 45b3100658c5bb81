"""Gives out the planted plan on the first day, with its dates, and waits."""

from itertools import chain, repeat
from typing import Any

from project_manager.roadmap.actions import Promise, Queue, RoadmapAction
from project_manager.roadmap.sources import roadmap_for
from project_manager.roadmap.world import Entry
from shipgym.core.policies import Policy
from shipgym.core.seeding import Draw


def oracle(draw: Draw, settings: Any, options: Any = None) -> Policy:
    plan = roadmap_for(draw, options, settings).plan
    queues = [
        Queue(
            person=name,
            tasks=[str(Entry(job.task.id, job.first)) for job in plan.jobs if job.person.name == name],
        )
        for name in plan.project.people
    ]
    promises = [Promise(milestone=id_, day=day) for id_, day in plan.ends.items()]
    first = RoadmapAction(action_type="plan", queues=queues, promises=promises)
    actions = chain([first], repeat(RoadmapAction(action_type="wait")))
    return lambda seen: next(actions)
