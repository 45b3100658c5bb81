"""A quick plan, for CP-SAT to start from."""

from collections import defaultdict
from collections.abc import Iterator

from project_manager.backlogs.solving.objective import demands
from project_manager.backlogs.solving.replay import Stint
from project_manager.backlogs.solving.timing import Timing
from project_manager.sprints.problem import Task

SHARES_TRIED = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.35, 0.2)


def plans(timing: Timing) -> Iterator[list[Stint]]:
    """Each takes a share of the tasks, the best value first, by deadline. The rest fill the gaps."""
    problem = timing.problem
    wanted_by = {task.id: task.deadline for task in problem.tasks}
    value = {task.id: task.worth / (task.effort + 1) for task in problem.tasks}
    for rule in demands(problem):
        wanted_by |= {task_id: min(wanted_by[task_id], rule.day) for task_id in rule.tasks}
    for task in reversed(timing.in_order):
        for other in task.depends_on:
            wanted_by[other] = min(wanted_by[other], wanted_by[task.id] - 1)
            value[other] = max(value[other], value[task.id])
    by_value = sorted(timing.in_order, key=lambda task: -value[task.id])
    for share in SHARES_TRIED:
        count = round(share * len(by_value))
        yield _placed(
            [*sorted(by_value[:count], key=lambda task: wanted_by[task.id]), *by_value[count:]], timing
        )


def _placed(tasks: list[Task], timing: Timing) -> list[Stint]:
    """Each goes in the gap where it ends soonest. One that would be late, and frees no other, is left out."""
    placed: dict[str, Stint] = {}
    busy: dict[str, list[Stint]] = defaultdict(list)
    for task in tasks:
        if not all(other in placed for other in task.depends_on):
            continue
        ready = 1 + max((placed[other].last_day for other in task.depends_on), default=0)
        options = []
        for developer in timing.takers(task):
            first = ready
            for other in sorted(busy[developer.id], key=lambda stint: stint.first_day):
                if (
                    other.last_day >= first
                    and (timing.last_day(developer, task.effort, first) or other.last_day) >= other.first_day
                ):
                    first = other.last_day + 1
            if last := timing.last_day(developer, task.effort, first):
                options.append((last, developer.skill != task.skill, first, developer.id))
        if options:
            last, _, first, dev_id = min(options)
            if last <= task.deadline or timing.problem.dependents[task.id]:
                placed[task.id] = Stint(task.id, dev_id, first, last)
                busy[dev_id].append(placed[task.id])
    return list(placed.values())
