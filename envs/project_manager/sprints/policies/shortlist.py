"""Chooses what is worth planning today, so that a turn costs about the same however long the backlog is."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import heapify, heappop, heappush

from project_manager.models import ProjectManagerObservation, Skill, TaskView
from project_manager.sprints.problem import can_do

PLANNED_WHOLE = 64
"""A backlog of up to this many open tasks is not cut."""
SEATS_PER_DEVELOPER, SEATS_PER_SKILL = 2, 16
MAX_CHAIN = 16
"""How many tasks ahead a line of dependencies is planned."""


def shortlist(seen: ProjectManagerObservation, due: Mapping[str, int]) -> list[TaskView]:
    """The most urgent open tasks, with all that they wait for. `due` has the days that instructions set."""
    tasks = {task.id: task for task in seen.tasks if task.status != "done"}
    if len(tasks) <= PLANNED_WHOLE:
        return list(tasks.values())
    waits = {k: [other for other in task.metadata.depends_on if other in tasks] for k, task in tasks.items()}
    dependents = defaultdict(list)
    for task_id, earlier in waits.items():
        for other in earlier:
            dependents[other].append(task_id)
    rank = _ranks(seen, tasks, waits, dependents, due)
    team = Counter(dev.skill for dev in seen.developers)
    seats = Counter({skill: SEATS_PER_SKILL + SEATS_PER_DEVELOPER * size for skill, size in team.items()})
    unseated = {task_id: len(earlier) for task_id, earlier in waits.items()}
    ready = [(rank[task_id], task_id) for task_id, count in unseated.items() if not count]
    heapify(ready)
    chains: dict[str, int] = {}
    while ready and seats.total():
        task = tasks[heappop(ready)[1]]
        skill: Skill = task.required_skill if seats[task.required_skill] else "fullstack"
        chain = 1 + max((chains[other] for other in waits[task.id]), default=0)
        if not seats[skill] or chain > MAX_CHAIN:
            continue
        seats[skill] -= 1
        chains[task.id] = chain
        for later in dependents[task.id]:
            unseated[later] -= 1
            if not unseated[later]:
                heappush(ready, (rank[later], later))
    return [task for task in tasks.values() if task.id in chains]


def _ranks(
    seen: ProjectManagerObservation,
    tasks: Mapping[str, TaskView],
    waits: Mapping[str, list[str]],
    dependents: Mapping[str, list[str]],
    due: Mapping[str, int],
) -> dict[str, int]:
    """The day by which each is needed, for its own sake or a dependent's. What cannot be on time is last."""
    fastest = {
        skill: max(dev.productivity for dev in seen.developers if can_do(dev.skill, skill))
        for skill in {task.required_skill for task in tasks.values()}
    }
    ranks = {}
    for task_id, task in tasks.items():
        finish = seen.current_day - 1 + task.effort * (1 - task.progress) / fastest[task.required_skill]
        hopeless = finish > task.deadline
        ranks[task_id] = min(task.deadline, due.get(task_id, task.deadline)) + hopeless * seen.total_days
    unranked = {task_id: len(later) for task_id, later in dependents.items()}
    settled = [task_id for task_id in tasks if task_id not in unranked]
    while settled:
        task_id = settled.pop()
        for other in waits[task_id]:
            ranks[other] = min(ranks[other], ranks[task_id])
            unranked[other] -= 1
            if not unranked[other]:
                settled.append(other)
    return ranks
