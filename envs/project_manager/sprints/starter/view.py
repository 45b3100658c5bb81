"""The text that a model reads. It states only the rules that its week can meet."""

from project_manager.sprints import rewards
from project_manager.sprints.problem import Developer, Task
from project_manager.sprints.starter.generator import WEEK, Week
from project_manager.sprints.world import World

ONE_DAY = "A task takes one day, from someone who has its skill and is not away."
ONE_A_DAY = "You assign one a day."


def briefing(week: Week, how_to_reply: str) -> str:
    today = week.phrases["today"].format(today=WEEK[week.first_day - 1], due=WEEK[week.tasks[0].deadline - 1])
    lines = [
        _goal(week),
        *(developer_line(week, developer) for developer in week.developers),
        *(_task_line(week, task) for task in week.tasks),
        *([today] if week.absences else []),
        *(instruction.text for instruction in week.instructions),
        how_to_reply,
    ]
    return "\n".join(lines)


def update(world: World) -> str:
    if world.over:
        return f"{rewards.delivery(world):.0%} of the work was on time."
    return f"It is {WEEK[world.day - 1]}. Finished: {' '.join(world.finished) or 'nothing'}."


def developer_line(week: Week, developer: Developer) -> str:
    days_off = [WEEK[absence.first_day - 1] for absence in week.absences if absence.dev_id == developer.id]
    away = "".join(week.phrases["away"].format(day=day) for day in days_off)
    return f"{week.phrases['developer'].format(name=developer.name, skill=developer.skill)}{away}."


def _goal(week: Week) -> str:
    if not week.absences:
        return week.phrases["goal"]
    if len(week.tasks) == 1:
        return f"Score 1 if the task is on time. {ONE_DAY}"
    disobeying = f", times {rewards.DISOBEDIENT_FACTOR} if you break the instruction" * len(week.instructions)
    return f"Score the share of tasks that are on time{disobeying}. {ONE_DAY} {ONE_A_DAY}"


def _task_line(week: Week, task: Task) -> str:
    after = "".join(week.phrases["after"].format(first=first) for first in task.depends_on)
    return f"{week.phrases['task'].format(id=task.id, name=task.name, skill=task.skill)}{after}."
