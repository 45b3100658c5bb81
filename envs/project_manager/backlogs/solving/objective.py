"""The score as CP-SAT sees it, which all three models share. It leaves the team's health at 1."""

import time
from collections.abc import Callable
from fractions import Fraction

from ortools.sat.python import cp_model

from project_manager.sprints.instructions import FinishBy
from project_manager.sprints.problem import Problem
from project_manager.sprints.rewards import DISOBEDIENT_FACTOR

WORKERS = 8
"""With fewer, CP-SAT leaves out the searches that improve a plan. They may share a core."""

FinishedBy = Callable[[str, int], cp_model.IntVar]
"""Gives a literal that is true only if this task is done by this day."""


def demands(problem: Problem) -> list[FinishBy]:
    """A scenario's instructions have no other rule."""
    return [given.rule for given in problem.instructions if isinstance(given.rule, FinishBy)]


def score(
    model: cp_model.CpModel, problem: Problem, finished_by: FinishedBy
) -> tuple[cp_model.LinearExpr | int, int]:
    """A whole number, and what it is at a score of 1."""
    delivered = sum(task.worth * finished_by(task.id, task.deadline) for task in problem.tasks)
    scope, rules = sum(task.worth for task in problem.tasks), demands(problem)
    if not rules:
        return delivered, scope
    least, whole = Fraction(DISOBEDIENT_FACTOR).as_integer_ratio()
    followed = [model.new_bool_var("") for _ in rules]
    for rule, is_followed in zip(rules, followed, strict=True):
        model.add_bool_and(finished_by(task_id, rule.day) for task_id in rule.tasks).only_enforce_if(
            is_followed
        )
    product = model.new_int_var(0, most := scope * whole * len(rules), "")
    model.add_multiplication_equality(
        product, delivered, least * len(rules) + (whole - least) * sum(followed)
    )
    return product, most


def solved(model: cp_model.CpModel, seconds: float, most: int) -> cp_model.CpSolver | None:
    """None, if it found no solution in time.

    CP-SAT 9.15 now and then calls a solution optimal that is not, so a second search checks each proof.
    """
    ends_at = time.monotonic() + seconds
    first = _search(model, seconds, seed=1)
    if not first or first.objective_value < first.best_objective_bound or first.objective_value == most:
        return first
    second = _search(model, ends_at - time.monotonic(), seed=2)
    return second if second and second.objective_value > first.objective_value else first


def _search(model: cp_model.CpModel, seconds: float, seed: int) -> cp_model.CpSolver | None:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = max(seconds, 0), WORKERS
    solver.parameters.random_seed = seed
    status = solver.solve(model)
    if status in (cp_model.INFEASIBLE, cp_model.MODEL_INVALID):
        raise RuntimeError(f"Doing nothing is always a plan, yet CP-SAT says {solver.status_name(status)}.")
    return None if status == cp_model.UNKNOWN else solver
