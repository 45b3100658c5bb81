"""A score that no way of playing can beat: the best choice of tasks for which there are days enough."""

from bisect import bisect_left
from itertools import combinations, pairwise
from math import ceil

from ortools.sat.python import cp_model

from project_manager.backlogs.solving import objective
from project_manager.backlogs.solving.timing import Timing
from project_manager.sprints import rules
from project_manager.sprints.problem import POINT, Developer, can_do

MOST_CHECKS = 24
"""Days on which the work is counted. A deadline between two moves to the later, so the bound holds."""

Done = dict[tuple[str, int], cp_model.IntVar]


def upper_bound(timing: Timing, seconds: float) -> float:
    problem, model, earliest = timing.problem, cp_model.CpModel(), timing.earliest_ends()
    wanted = {day for task in problem.tasks for day in (task.deadline, timing.review_day(task))}
    days = sorted(wanted | {rule.day for rule in objective.demands(problem)})
    days = days[:: -ceil(len(days) / MOST_CHECKS)][::-1]
    done = {(task.id, day): model.new_bool_var("") for task in problem.tasks for day in days}
    for task in problem.tasks:
        for day, later in pairwise(days):
            model.add_implication(done[task.id, day], done[task.id, later])
        for day in days:
            model.add_bool_and(done[other, day] for other in task.depends_on).only_enforce_if(
                done[task.id, day]
            )
    _limit_work(model, timing, days, done)

    def finished_by(task_id: str, day: int) -> cp_model.IntVar:
        return (
            done[task_id, days[bisect_left(days, day)]] if earliest[task_id] <= day else model.new_constant(0)
        )

    score, most = objective.score(model, problem, finished_by)
    model.maximize(score)
    solver = objective.solved(model, seconds, most)
    possible = sum(task.worth for task in problem.tasks if earliest[task.id] <= task.deadline)
    plain = possible / sum(task.worth for task in problem.tasks)
    return min(plain, solver.best_objective_bound / most) if solver else plain


def _limit_work(model: cp_model.CpModel, timing: Timing, days: list[int], done: Done) -> None:
    """For each set of skills, by each day, in points and in whole days."""
    problem, spans = timing.problem, list(pairwise([0, *days]))
    least_days = {t.id: ceil(t.effort * POINT / max(d.pace for d in timing.able(t))) for t in problem.tasks}
    drags = []
    for after, day in spans:
        debts = sum(1 - done[task.id, day] for task in problem.tasks if timing.review_day(task) <= after)
        drags.append(model.new_int_var(0, rules.MAX_DEBT_DRAG, ""))
        model.add_min_equality(drags[-1], [rules.MAX_DEBT_DRAG, rules.DEBT_DRAG * debts])
    skills = sorted({task.skill for task in problem.tasks})
    for chosen in (some for count in range(len(skills)) for some in combinations(skills, count + 1)):
        tasks = [task for task in problem.tasks if task.skill in chosen]
        people = [d for d in problem.developers if any(can_do(d.skill, skill) for skill in chosen)]
        shifts: list[Developer] = []
        output: cp_model.LinearExpr | int = 0
        for (after, day), drag in zip(spans, drags, strict=True):
            more = [d for d in people for when in range(after, day) if timing.is_present(d, when + 1)]
            # Even the slowest does a hundredth of a point a day, whatever the debt.
            shifts, output = shifts + more, output + sum(max(2, d.pace) for d in more) * (100 - drag)
            model.add(sum(100 * POINT * task.effort * done[task.id, day] for task in tasks) <= output)
            model.add(sum(least_days[task.id] * done[task.id, day] for task in tasks) <= len(shifts))
