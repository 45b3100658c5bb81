"""The legal single moves of a day, with generic features of each. No instruction is interpreted here."""

from collections import defaultdict

from project_manager.models import DeveloperView, ProjectManagerObservation, TaskView
from project_manager.sprints.problem import can_do
from shipgym.core.policies import Choice


def choices(seen: ProjectManagerObservation) -> list[Choice]:
    done = {task.id for task in seen.tasks if task.status == "done"}
    mentions = defaultdict(list)
    for instruction in seen.instruction_queue:
        for task_id in instruction.affects_tasks if instruction.status == "open" else ():
            mentions[task_id].append(instruction.text)
    found: list[Choice] = [({"action_type": "skip"}, {"skip": 1.0})]
    for task in seen.tasks:
        if task.status == "blocked":
            found.append(({"action_type": "unblock", "task_id": task.id}, {"unblock": 1.0}))
        elif task.status != "done" and task.assigned_to is None:
            said = mentions[task.id]
            days_left = task.deadline - seen.current_day + 1
            about_task = {
                "worth": task.worth / 5,
                "time_left": max(0, days_left) / seen.total_days,
                "due_this_sprint": float(0 < days_left <= seen.sprint_length),
                "is_debt": float(task.metadata.tech_debt),
                "waits": float(not done.issuperset(task.metadata.depends_on)),
                "mentioned": float(bool(said)),
            }
            found += [
                (
                    {"action_type": "assign", "task_id": task.id, "dev_id": dev.id},
                    about_task | _about_pairing(task, dev, days_left, said),
                )
                for dev in seen.developers
                if can_do(dev.skill, task.required_skill)
            ]
    return found


def _about_pairing(task: TaskView, dev: DeveloperView, days_left: int, said: list[str]) -> dict[str, float]:
    load = dev.current_load + task.effort * (1 - task.progress)
    spare_days = days_left - load / dev.productivity
    return {
        "busy": float(bool(dev.assigned_tasks)),
        "away": float(not dev.is_available),
        "overloads": float(load > dev.capacity),
        "too_late": float(spare_days < 0),
        "spare_time": min(2.0, max(0.0, spare_days) / 10),
        "pace": dev.productivity - 1,
        "generalist": float(dev.skill == "fullstack"),
        "mentioned_together": float(any(dev.name in text or dev.id in text for text in said)),
    }
