"""The model for small backlogs. It staffs each day, so it has the rules' handovers and their debt exactly."""

from itertools import product

from ortools.sat.python import cp_model

from project_manager.backlogs.solving import objective
from project_manager.backlogs.solving.replay import Staffing, Stint, by_day
from project_manager.backlogs.solving.timing import Timing
from project_manager.sprints import rules
from project_manager.sprints.problem import POINT, Developer, Task

MOST_CHOICES = 6_000


def fits(timing: Timing) -> bool:
    return sum(len(timing.able(task)) for task in timing.problem.tasks) * len(timing.days) <= MOST_CHOICES


def best(timing: Timing, seconds: float) -> tuple[Staffing, float] | None:
    """A plan, and a bound on those that overload nobody."""
    plan = _Model(timing)
    if not (solver := objective.solved(plan.model, seconds, plan.most)):
        return None
    last = timing.problem.total_days
    planned = {task.id for task in timing.problem.tasks if solver.value(plan.done[task.id, last])}
    stints = [
        Stint(task_id, developer.id, day, day)
        for (task_id, developer, day), works in plan.works.items()
        if task_id in planned and solver.value(works)
    ]
    return by_day(stints, planned), solver.best_objective_bound / plan.most


class _Model:
    def __init__(self, timing: Timing) -> None:
        self.timing, self.model, tasks = timing, cp_model.CpModel(), timing.problem.tasks
        self.done = {(task.id, day): self.model.new_bool_var("") for task, day in product(tasks, timing.days)}
        self.works: dict[tuple[str, Developer, int], cp_model.IntVar] = {}
        made: dict[str, cp_model.LinearExpr | int] = dict.fromkeys((task.id for task in tasks), 0)
        for day in timing.days:
            speeds = self._speeds(day)
            for task in tasks:
                made[task.id] = self._work_on(task, day, made[task.id], speeds)
            for developer in speeds:
                theirs = (self.works.get((task.id, developer, day)) for task in tasks)
                self.model.add_at_most_one(works for works in theirs if works is not None)
        score, self.most = objective.score(self.model, timing.problem, lambda *key: self.done[key])
        self.model.maximize(score)

    def _speeds(self, day: int) -> dict[Developer, cp_model.LinearExpr | int]:
        """Of those who are present."""
        timing, model = self.timing, self.model
        due = [task for task in timing.problem.tasks if timing.review_day(task) < day]
        debts = model.new_int_var(0, len(due), "")
        model.add(debts == sum(1 - self.done[task.id, day - 1] for task in due))
        speeds: dict[Developer, cp_model.LinearExpr | int] = {}
        for developer in timing.problem.developers:
            if timing.is_present(developer, day):
                table = [rules.speed(developer, 0, rules.drag(count)) for count in range(len(due) + 1)]
                speeds[developer] = model.new_int_var(table[-1], table[0], "")
                model.add_element(debts, table, speeds[developer])
        return speeds

    def _work_on(
        self,
        task: Task,
        day: int,
        before: cp_model.LinearExpr | int,
        speeds: dict[Developer, cp_model.LinearExpr | int],
    ) -> cp_model.IntVar:
        """Returns the work that is done by the end of the day."""
        model, effort = self.model, task.effort * POINT
        after, choices = model.new_int_var(0, effort, ""), []
        for developer in speeds.keys() & self.timing.able(task) if day > 1 or not task.depends_on else ():
            self.works[task.id, developer, day] = works = model.new_bool_var("")
            model.add(after <= before + speeds[developer]).only_enforce_if(works)
            model.add(before >= effort - developer.capacity * POINT).only_enforce_if(works)
            model.add_bool_and(self.done[other, day - 1] for other in task.depends_on).only_enforce_if(works)
            choices.append((developer.pace, works))
        model.add_at_most_one(works for _, works in choices)
        model.add(after <= before + sum(pace * works for pace, works in choices))
        model.add(after >= effort * self.done[task.id, day])
        if day > 1:
            model.add_implication(self.done[task.id, day - 1], self.done[task.id, day])
        return after
