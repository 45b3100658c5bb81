"""Shares the time between the models, and keeps the plan that plays best."""

import time
from dataclasses import dataclass
from typing import Any

from project_manager.backlogs.solving import bound, daily, greedy, whole_tasks
from project_manager.backlogs.solving.replay import Played, Staffing, Stint, in_turn, replay
from project_manager.backlogs.solving.timing import Timing
from project_manager.sprints.problem import Problem
from shipgym.core.rewards import tidy
from shipgym.errors import UsageError

MOST_PAIRS = 20_000
BOUND_SHARE = 0.15
ROUNDS = 3
"""Debt slows everyone, so each round plans for the debt of the best plan so far."""
CLOSE = 1e-9


@dataclass(frozen=True)
class Solution:
    name: str
    score: float
    bound: float
    late: list[str]
    """The tasks that this plan does not finish in time."""
    impossible: list[str]
    """Those of them that no plan could, even with nothing else to do."""
    finished: dict[str, int]
    plan: list[Stint]
    actions: list[dict[str, Any]]


def check_size(name: str, problem: Problem) -> None:
    if (pairs := len(problem.tasks) * len(problem.developers)) > MOST_PAIRS:
        raise UsageError(
            f"{name} has {pairs} pairs of a task and a developer; the solver takes {MOST_PAIRS}."
        )


def solve(name: str, problem: Problem, seconds: float) -> Solution:
    search, earliest = _Search(problem, seconds), Timing(problem).earliest_ends()
    search.run()
    best = search.best
    late = [task for task in problem.tasks if best.finished.get(task.id, task.deadline + 1) > task.deadline]
    return Solution(
        name,
        tidy(best.score),
        tidy(search.bound),
        [task.id for task in late],
        [task.id for task in late if earliest[task.id] > task.deadline],
        best.finished,
        best.stints,
        best.actions,
    )


class _Search:
    def __init__(self, problem: Problem, seconds: float) -> None:
        self.problem, self.ends_at, self.bound = problem, time.monotonic() + seconds, 1.0
        self.best: Played = replay(problem, in_turn([]))

    def run(self) -> None:
        timing = Timing(self.problem)
        self._greedy(timing)
        if not self._is_proved():
            self.bound = bound.upper_bound(timing, BOUND_SHARE * self._seconds_left())
        is_small, tried = daily.fits(timing), list[list[int]]()
        for rounds_left in range(ROUNDS, 0, -1):
            debts = self.best.debts if tried or self.bound < 1 else [0] * self.problem.total_days
            if debts in tried or self._is_proved() or not self._seconds_left():
                break
            tried.append(debts)
            start = self._greedy(slowed := Timing(self.problem, debts))
            self._keep(
                in_turn(
                    whole_tasks.best(slowed, start, self._seconds_left() / (rounds_left + is_small)) or []
                )
            )
        if is_small and not self._is_proved() and (found := daily.best(timing, self._seconds_left())):
            self._keep(found[0])
            if all(task.effort <= d.capacity for task in self.problem.tasks for d in timing.able(task)):
                self.bound = min(self.bound, found[1])

    def _greedy(self, timing: Timing) -> list[Stint]:
        return max(greedy.plans(timing), key=lambda plan: self._keep(in_turn(plan)))

    def _keep(self, staffing: Staffing) -> float:
        played = replay(self.problem, staffing)
        self.best = max(self.best, played, key=lambda played: played.rank)
        return played.score

    def _is_proved(self) -> bool:
        return self.best.score >= self.bound - CLOSE

    def _seconds_left(self) -> float:
        return max(0, self.ends_at - time.monotonic())
