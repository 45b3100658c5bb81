"""A careful lead who sees only observations: reads each instruction, and plans again every turn."""

from collections.abc import Generator
from random import Random

from project_manager.models import BACKLOG, ProjectManagerAction, ProjectManagerObservation
from project_manager.sprints.instructions import Drop, Rule
from project_manager.sprints.policies.reading import read_rule, withdrawn_by
from project_manager.sprints.policies.timetable import Planner, Timetable, Tweaks


def expert(
    seen: ProjectManagerObservation, rng: Random
) -> Generator[ProjectManagerAction, ProjectManagerObservation, None]:
    rules: dict[str, Rule | None] = {}
    tweaks = Tweaks()
    while True:
        for instruction in seen.instruction_queue[len(rules) :]:
            rules[instruction.id] = read_rule(instruction, seen)
            # Only a cancellation outlasts its verdict; any other rule ends when its status changes.
            if (earlier := withdrawn_by(instruction)) and isinstance(rules.get(earlier), Drop):
                rules[earlier] = None
        standing = [
            rule
            for instruction in seen.instruction_queue
            if (rule := rules[instruction.id]) and (instruction.status == "open" or rule.kind == "drop")
        ]
        planner = Planner(seen, standing)
        table, tweaks = planner.search(tweaks, rng)
        seen = yield _act(seen, planner, table)


def _act(seen: ProjectManagerObservation, planner: Planner, table: Timetable) -> ProjectManagerAction:
    wanted = table.on(seen.current_day)
    held = {task_id: dev.id for dev in seen.developers for task_id in dev.assigned_tasks}
    moves = {task_id: BACKLOG for task_id in held if task_id not in wanted}
    moves |= {task_id: dev_id for task_id, dev_id in wanted.items() if held.get(task_id) != dev_id}
    blocked = [task for task in seen.tasks if task.status == "blocked" and task.id in table.bookings]
    # There is one action a day: unblocking wins unless the plan stops forbidden work or starts more people.
    stuck = [task for task in blocked if task.id in wanted and task.assigned_to]
    forbidden = any(not planner.allows(task_id, dev_id) for task_id, dev_id in held.items())
    starting = len(set(wanted.values()) - set(held.values()))
    if moves and (forbidden or starting > len(stuck) or not stuck):
        return ProjectManagerAction(
            action_type="sprint_plan", task_ids=list(moves), dev_ids=list(moves.values())
        )
    if blocked:
        return ProjectManagerAction(
            action_type="unblock", task_id=min(stuck or blocked, key=lambda t: t.deadline).id
        )
    later = range(seen.current_day + 1, seen.total_days + 1)
    change = next((day for day in later if table.on(day) != wanted), seen.total_days + 1)
    return ProjectManagerAction(action_type="skip", days=change - seen.current_day)
