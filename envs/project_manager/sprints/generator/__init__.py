"""(task, seed) -> a project and the actions that deliver all of it."""

from project_manager.models import ProjectManagerAction
from project_manager.sprints.generator.demands import draw_demands
from project_manager.sprints.generator.levels import LEVELS, SPRINT_LENGTH
from project_manager.sprints.generator.schedule import Schedule, plant
from project_manager.sprints.generator.wording import word_demands
from project_manager.sprints.problem import Problem
from shipgym.core.seeding import Draw


def generate(draw: Draw) -> tuple[Problem, Schedule]:
    level, rng = LEVELS[draw.task_name], draw.rng("project")
    schedule = plant(level, rng)
    demands = draw_demands(level, schedule, rng)
    tasks = sorted([job.task for job in schedule.jobs] + schedule.unwanted, key=lambda task: task.id)
    problem = Problem(
        sprints=level.sprints,
        sprint_length=SPRINT_LENGTH,
        developers=tuple(schedule.developers),
        tasks=tuple(tasks),
        absences=tuple(schedule.absences),
        instructions=word_demands(demands, tasks, schedule.developers, rng),
    )
    return problem, schedule


def solution(schedule: Schedule) -> dict[int, ProjectManagerAction]:
    """The action for each day that needs one."""
    actions = {
        day: ProjectManagerAction(action_type="unblock", task_id=task_id)
        for day, task_id in schedule.unblocks.items()
    }
    for day in {job.start for job in schedule.jobs}:
        starting = [job for job in schedule.jobs if job.start == day]
        actions[day] = ProjectManagerAction(
            action_type="sprint_plan",
            task_ids=[job.task.id for job in starting],
            dev_ids=[job.developer.id for job in starting],
        )
    return actions
