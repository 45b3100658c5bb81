"""A generated project as a scenario: all that the format can say of it, and nothing of its planted plan."""

from project_manager.backlogs.build import build_problem
from project_manager.backlogs.format import ScenarioEntry
from project_manager.sprints.generator import generate
from project_manager.sprints.instructions import FinishBy
from project_manager.sprints.problem import POINT
from shipgym.core.seeding import Draw


def exported(task_name, seed):
    """Tasks that are dropped are left out, and a demand to finish by a day becomes the deadline."""
    problem, schedule = generate(Draw(task_name, seed))
    withdrawn = {given.withdraws for given in problem.instructions}
    demands = [i.rule for i in problem.instructions if isinstance(i.rule, FinishBy) and i.id not in withdrawn]
    entry = {
        "num_sprints": problem.sprints,
        "developers": [
            {
                "id": d.id,
                "name": d.name,
                "skill": d.skill,
                "capacity": d.capacity,
                "productivity": d.pace / POINT,
            }
            for d in problem.developers
        ],
        "absences": [
            {"dev_id": a.dev_id, "day_start": a.first_day, "day_end": a.last_day} for a in problem.absences
        ],
        "tasks": [
            {
                name: getattr(task, name)
                for name in ("id", "name", "task_type", "priority", "effort", "depends_on")
            }
            | {
                "required_skill": task.skill,
                "deadline": min([task.deadline, *(d.day for d in demands if task.id in d.tasks)]),
            }
            for task in problem.tasks
            if task not in schedule.unwanted
        ],
    }
    return build_problem(ScenarioEntry.model_validate(entry))
