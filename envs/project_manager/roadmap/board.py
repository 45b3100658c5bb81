"""The typed view, which holds what the text has told so far."""

from project_manager.models import RoadmapMessage, RoadmapMilestone, RoadmapPerson, RoadmapTask, RoadmapView
from project_manager.roadmap.project import POINT
from project_manager.roadmap.world import World


def board(world: World) -> RoadmapView:
    project = world.project
    people = [
        RoadmapPerson(
            name=name,
            team=person.team,
            skills=[*person.skills],
            away=sorted(person.away),
            pace=person.pace / POINT,
            component=world.component.get(name),
            queue=[str(entry) for entry in world.queues[name]],
        )
        for name, person in project.people.items()
    ]
    tasks = [
        RoadmapTask(
            **vars(task),
            effort=world.roadmap.efforts[id_] if id_ in world.known else None,
            spent=world.spent[id_] / POINT,
            worker=world.worker.get(id_),
            finished_on=world.finished.get(id_),
        )
        for id_, task in project.tasks.items()
    ]
    milestones = [
        RoadmapMilestone(
            **vars(milestone), promise=world.promises.get(id_, 0), finished_on=world.delivered.get(id_)
        )
        for id_, milestone in project.milestones.items()
    ]
    messages = [
        RoadmapMessage(id=m.id, day=m.day, sender=m.sender, text=m.text, broken=m.id in world.broken)
        for m in world.messages
    ]
    return RoadmapView(people=people, tasks=tasks, milestones=milestones, messages=messages)
