"""The model for any size of backlog: one person takes a task from its start to its end."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from ortools.sat.python import cp_model

from project_manager.backlogs.solving import objective
from project_manager.backlogs.solving.replay import Stint
from project_manager.backlogs.solving.timing import Timing
from project_manager.sprints.problem import Developer, Task


def best(timing: Timing, start_from: Sequence[Stint], seconds: float) -> list[Stint] | None:
    plan = _Model(timing)
    plan.hint(start_from)
    solver = objective.solved(plan.model, seconds, plan.most)
    return plan.stints(solver) if solver else None


class _Model:
    def __init__(self, timing: Timing) -> None:
        self.timing, self.model, problem = timing, cp_model.CpModel(), timing.problem
        model, last = self.model, problem.total_days
        self.starts = {task.id: model.new_int_var(1, last, "") for task in problem.tasks}
        self.ends = {task.id: model.new_int_var(1, last, "") for task in problem.tasks}
        self.done = {task.id: model.new_bool_var("") for task in problem.tasks}
        self.ways: dict[tuple[str, str, int], cp_model.IntVar] = {}
        """By task, developer and length in days."""
        self._intervals: dict[str, list[cp_model.IntervalVar]] = defaultdict(list)
        self._lengths, finished_by = cache(self._lengths_of), cache(self._finished_by)
        for task in problem.tasks:
            self._add(task)
        for theirs in self._intervals.values():
            model.add_no_overlap(theirs)
        score, self.most = objective.score(model, problem, finished_by)
        model.maximize(score)

    def hint(self, stints: Sequence[Stint]) -> None:
        by_task = {stint.task_id: stint for stint in stints}
        chosen = {(s.task_id, s.dev_id, s.last_day - s.first_day + 1) for s in stints}
        for way, is_taken in self.ways.items():
            self.model.add_hint(is_taken, way in chosen)
        for task_id, is_done in self.done.items():
            stint = by_task.get(task_id)
            self.model.add_hint(is_done, bool(stint))
            self.model.add_hint(self.starts[task_id], stint.first_day if stint else 1)
            self.model.add_hint(self.ends[task_id], stint.last_day if stint else 1)

    def stints(self, solver: cp_model.CpSolver) -> list[Stint]:
        return [
            Stint(task_id, dev_id, solver.value(self.starts[task_id]), solver.value(self.ends[task_id]))
            for (task_id, dev_id, _), is_taken in self.ways.items()
            if solver.value(is_taken)
        ]

    def _add(self, task: Task) -> None:
        model, start, ways = self.model, self.starts[task.id], []
        for developer in self.timing.takers(task):
            for length, first_days in self._lengths(developer, task.effort).items():
                self.ways[task.id, developer.id, length] = is_taken = model.new_bool_var("")
                model.add_linear_expression_in_domain(start, first_days).only_enforce_if(is_taken)
                model.add(self.ends[task.id] == start + length - 1).only_enforce_if(is_taken)
                self._intervals[developer.id].append(
                    model.new_optional_fixed_size_interval_var(start, length, is_taken, "")
                )
                ways.append(is_taken)
        model.add_exactly_one(~self.done[task.id], *ways)
        for other in task.depends_on:
            model.add_implication(self.done[task.id], self.done[other])
            model.add(start > self.ends[other]).only_enforce_if(self.done[task.id])

    def _lengths_of(self, developer: Developer, effort: int) -> dict[int, cp_model.Domain]:
        """Absences and debt make a task's length depend on its first day."""
        first_days = defaultdict(list)
        for day in self.timing.days:
            if self.timing.is_present(developer, day) and (
                last := self.timing.last_day(developer, effort, day)
            ):
                first_days[last - day + 1].append(day)
        return {length: cp_model.Domain.from_values(days) for length, days in first_days.items()}

    def _finished_by(self, task_id: str, day: int) -> cp_model.IntVar:
        in_time = self.model.new_bool_var("")
        self.model.add_implication(in_time, self.done[task_id])
        self.model.add(self.ends[task_id] <= day).only_enforce_if(in_time)
        return in_time
