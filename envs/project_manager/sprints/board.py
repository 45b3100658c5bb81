"""The typed fields of observations and states: what is known today, and nothing of the future."""

from typing import Any

from project_manager.models import (
    AbsenceView,
    DeveloperView,
    InstructionStatus,
    InstructionView,
    TaskMetadata,
    TaskView,
)
from project_manager.sprints import rewards
from project_manager.sprints.problem import POINT, Instruction, sprint_of
from project_manager.sprints.world import Person, Work, World


def summary(world: World) -> dict[str, Any]:
    """The small fields that an observation and a state share."""
    verdicts = list(world.verdicts.values())
    followed, broken = verdicts.count("followed"), verdicts.count("broken")
    return {
        "current_day": world.day,
        "current_sprint": world.sprint,
        "sprint_length": world.problem.sprint_length,
        "total_days": world.problem.total_days,
        "instruction_following_score": round(followed / (followed + broken), 4) if followed + broken else 1.0,
        "team_health": round(rewards.health(world), 4),
        "tech_debt": world.debt,
        "sprint_rewards": list(world.reviews),
    }


def tallies(world: World) -> dict[str, Any]:
    statuses = [work.status for work in world.unfinished.values()]
    loads = [person.load / (person.developer.capacity * POINT) for person in world.people.values()]
    return {
        "tasks_completed": len(world.finished),
        "tasks_missed": statuses.count("missed"),
        "tasks_in_progress": statuses.count("in_progress") + statuses.count("blocked"),
        "tasks_backlog": statuses.count("backlog"),
        "workload_balance_score": round(max(0.0, 1 - (max(loads) - min(loads))), 4),
    }


def tasks(world: World) -> list[TaskView]:
    """Most tasks look as they did yesterday, so their views are kept."""
    views = world.task_views
    for work in world.work.values():
        version = (work.left, work.owner, work.priority, work.blocked, work.debt)
        if version != work.shown:
            work.shown, views[work] = version, _task(work, world.problem.sprint_length, views.get(work))
    return list(views.values())


def developers(world: World) -> list[DeveloperView]:
    return [_developer(person, world.day) for person in world.people.values()]


def instructions(world: World) -> list[InstructionView]:
    views = world.instruction_views
    for instruction in world.given:
        view, verdict = views.get(instruction.id), world.verdicts[instruction.id]
        if view is None or view.status != verdict:
            views[instruction.id] = _instruction(instruction, verdict)
    return list(views.values())


def _instruction(instruction: Instruction, verdict: InstructionStatus) -> InstructionView:
    return InstructionView(
        id=instruction.id,
        release_day=instruction.release_day,
        text=instruction.text,
        target_sprint=instruction.target_sprint,
        affects_tasks=list(instruction.affects_tasks),
        followed=verdict == "followed",
        status=verdict,
    )


def _task(work: Work, sprint_length: int, earlier: TaskView | None) -> TaskView:
    task = work.task
    kept = earlier.metadata if earlier and earlier.metadata.tech_debt == work.debt else None
    return TaskView(
        id=task.id,
        name=task.name,
        area=task.area,
        task_type=task.task_type,
        priority=work.priority,
        worth=task.worth,
        effort=task.effort,
        deadline=task.deadline,
        required_skill=task.skill,
        status=work.status,
        assigned_to=work.owner,
        progress=round(1 - work.left / (task.effort * POINT), 4),
        days_in_progress=work.days_worked,
        created_day=task.created_day,
        metadata=kept or _metadata(work, sprint_length),
    )


def _metadata(work: Work, sprint_length: int) -> TaskMetadata:
    return TaskMetadata(
        sprint=sprint_of(work.task.deadline, sprint_length),
        deadline_day=work.task.deadline,
        depends_on=list(work.task.depends_on),
        tech_debt=work.debt,
    )


def _developer(person: Person, day: int) -> DeveloperView:
    developer = person.developer
    return DeveloperView(
        id=developer.id,
        name=developer.name,
        skill=developer.skill,
        capacity=developer.capacity,
        current_load=person.load / POINT,
        assigned_tasks=[work.task.id for work in person.queue],
        is_available=person.away_until(day) is None,
        productivity=developer.pace / POINT,
        strain=person.strain,
        absences=[
            AbsenceView(day_start=absence.first_day, day_end=absence.last_day, reason=absence.reason)
            for absence in person.absences
        ],
    )
