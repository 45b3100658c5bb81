"""Checks that a scenario's parts agree with each other, and makes a problem of it."""

from collections.abc import Container, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter

from project_manager.backlogs.format import AbsenceEntry, InstructionEntry, ScenarioEntry, TaskEntry
from project_manager.models import BACKLOG, MAX_DAYS
from project_manager.sprints.instructions import FinishBy
from project_manager.sprints.problem import (
    POINT,
    Absence,
    Developer,
    Instruction,
    Problem,
    Task,
    can_do,
    sprint_of,
)


class Inconsistent(Exception):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")


def build_problem(entry: ScenarioEntry) -> Problem:
    length, instructions = entry.days_per_sprint, entry.instructions or []
    dev_ids = _unique("developers", [developer.id for developer in entry.developers])
    task_ids = _unique("tasks", [task.id for task in entry.tasks])
    _unique("instructions", [instruction.id for instruction in instructions])
    for at, developer in enumerate(entry.developers):
        if developer.id.lower() == BACKLOG:
            raise Inconsistent(f"developers.{at}.id", f'"{BACKLOG}" is reserved')
    tasks = [_task(f"tasks.{at}", task, entry, task_ids) for at, task in enumerate(entry.tasks)]
    _refuse_cycles(tasks)
    needed = [sprint_of(task.deadline, length) for task in tasks] + [i.target_sprint for i in instructions]
    sprints = entry.num_sprints or max(needed)
    if sprints * length > MAX_DAYS:
        raise Inconsistent("num_sprints", f"a project may last {MAX_DAYS} days at most")
    for at, task in enumerate(tasks):
        if task.deadline > sprints * length:
            raise Inconsistent(f"tasks.{at}", f"{task.id} is due after the last day, {sprints * length}")
    return Problem(
        sprints=sprints,
        sprint_length=length,
        developers=tuple(
            Developer(d.id, d.name, d.skill, d.capacity, round(d.productivity * POINT))
            for d in entry.developers
        ),
        tasks=tuple(tasks),
        absences=tuple(_absence(f"absences.{at}", a, dev_ids) for at, a in enumerate(entry.absences or [])),
        instructions=tuple(
            _instruction(f"instructions.{at}", instruction, task_ids, sprints, length)
            for at, instruction in enumerate(instructions)
        ),
    )


def _unique(place: str, ids: Sequence[str]) -> set[str]:
    seen: set[str] = set()
    for at, id_ in enumerate(ids):
        if id_ in seen:
            raise Inconsistent(f"{place}.{at}.id", f"{id_} is used twice")
        seen.add(id_)
    return seen


def _known(place: str, ids: Iterable[str], known: Container[str]) -> tuple[str, ...]:
    for id_ in ids:
        if id_ not in known:
            raise Inconsistent(place, f"unknown id {id_}")
    return tuple(dict.fromkeys(ids))


def _task(place: str, task: TaskEntry, scenario: ScenarioEntry, task_ids: set[str]) -> Task:
    length = scenario.days_per_sprint
    if task.deadline and task.deadline_day and task.deadline != task.deadline_day:
        raise Inconsistent(place, f"{task.id} has a deadline and a different deadline_day")
    deadline = task.deadline or task.deadline_day
    if deadline is None:
        raise Inconsistent(place, f"{task.id} needs a deadline, or a sprint and a deadline_day")
    if task.sprint and sprint_of(deadline, length) < task.sprint:
        raise Inconsistent(
            place,
            f"{task.id} is due on day {deadline}, before sprint {task.sprint}; days count from the start",
        )
    if not any(can_do(developer.skill, task.required_skill) for developer in scenario.developers):
        raise Inconsistent(f"{place}.required_skill", f"no developer can do {task.required_skill}")
    depends_on = _known(f"{place}.depends_on", task.depends_on or [], task_ids)
    return Task(
        task.id,
        task.name,
        task.area,
        task.task_type,
        task.priority,
        task.effort,
        task.required_skill,
        deadline,
        depends_on,
    )


def _refuse_cycles(tasks: Sequence[Task]) -> None:
    try:
        TopologicalSorter({task.id: task.depends_on for task in tasks}).prepare()
    except CycleError as error:
        raise Inconsistent(
            "tasks", f"depends_on has a cycle: {' -> '.join(reversed(error.args[1]))}"
        ) from None


def _absence(place: str, absence: AbsenceEntry, dev_ids: set[str]) -> Absence:
    _known(f"{place}.dev_id", [absence.dev_id], dev_ids)
    if absence.day_end < absence.day_start:
        raise Inconsistent(place, "day_end is before day_start")
    return Absence(absence.dev_id, absence.day_start, absence.day_end, absence.reason)


def _instruction(
    place: str, entry: InstructionEntry, task_ids: set[str], sprints: int, length: int
) -> Instruction:
    tasks = _known(f"{place}.affects_tasks", entry.affects_tasks, task_ids)
    due = entry.target_sprint * length
    if entry.target_sprint > sprints:
        raise Inconsistent(f"{place}.target_sprint", f"the project has {sprints} sprints")
    if entry.release_day > due:
        raise Inconsistent(f"{place}.release_day", f"it is after the end of sprint {entry.target_sprint}")
    # The rule is spelt out, because the text alone has to be enough to play.
    rule = FinishBy(tasks, due) if tasks else None
    text = f"{entry.text} {rule.spelt_out()}" if rule else entry.text
    return Instruction(entry.id, entry.release_day, text, entry.target_sprint, tasks, rule)
