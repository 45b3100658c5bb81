"""What the agent is told once the project is over."""

from collections import Counter
from graphlib import TopologicalSorter

from project_manager.models import Skill
from project_manager.sprints import rewards
from project_manager.sprints.problem import Problem, can_do
from project_manager.sprints.world import World
from shipgym.core.models import Debrief

MAX_TASKS_NAMED = 50


def tags(world: World) -> dict[str, str]:
    problem = world.problem
    reversed_ = any(instruction.withdraws for instruction in problem.instructions)
    return {
        "longest_chain": str(_longest_chain(problem)),
        "scarcest_skill": _scarcest_skill(problem),
        "instructions": "reversed" if reversed_ else "standing" if problem.instructions else "none",
    }


def debrief(world: World) -> Debrief:
    delivery, obedience = rewards.delivery(world), rewards.instruction_factor(world)
    lost = {
        "Tasks were late or unfinished.": 1 - delivery,
        "Instructions were broken.": delivery * (1 - obedience),
        "People were overloaded.": delivery * obedience * (1 - rewards.health(world)),
    }
    return Debrief.of(_what_went_wrong(world), _planted_plan(world), lost)


def _what_went_wrong(world: World) -> str:
    late = [
        f"{task.id} (due day {task.deadline}, "
        + (f"finished day {world.finished[task.id]})" if task.id in world.finished else "unfinished)")
        for task in world.problem.tasks
        if task.id not in world.dropped and not world.on_time(task)
    ]
    more = f" and {len(late) - MAX_TASKS_NAMED} more" if len(late) > MAX_TASKS_NAMED else ""
    lines = [
        f"Not on time: {', '.join(late[:MAX_TASKS_NAMED])}{more}." if late else "Everything was on time."
    ]
    lines += [f"Broken: {i.id} {i.text}" for i in world.given if world.verdicts[i.id] == "broken"]
    if world.overloaded_days:
        lines.append(f"Overloaded days: {world.overloaded_days}. Burnouts: {world.burnouts}.")
    return "\n".join(lines)


def _planted_plan(world: World) -> str:
    if not world.planted:
        return "No plan is known: a scenario is not promised to be solvable."
    lines = ["Give everyone one task at a time, and unblock each on the day that it is blocked:"]
    for dev_id in world.people:
        jobs = [job for job in world.planted if job.developer.id == dev_id]
        lines.append(
            f"{dev_id}: " + ", ".join(f"{job.task.id} days {job.start}-{job.finish}" for job in jobs)
        )
    return "\n".join(lines)


def _longest_chain(problem: Problem) -> int:
    needs = {task.id: task.depends_on for task in problem.tasks}
    lengths: dict[str, int] = {}
    for task_id in TopologicalSorter(needs).static_order():
        lengths[task_id] = 1 + max((lengths[earlier] for earlier in needs[task_id]), default=0)
    return max(lengths.values())


def _scarcest_skill(problem: Problem) -> str:
    """The one with the most work for the pace of those who have it."""
    points: Counter[Skill] = Counter()
    for task in problem.tasks:
        points[task.skill] += task.effort
    return max(
        points, key=lambda s: points[s] / sum(d.pace for d in problem.developers if can_do(d.skill, s))
    )
