"""When people can work, and when a task that they take is done."""

from collections.abc import Sequence
from functools import cache
from graphlib import TopologicalSorter

from project_manager.sprints import rules
from project_manager.sprints.problem import POINT, Developer, Problem, Task, can_do, sprint_of


class Timing:
    def __init__(self, problem: Problem, debts: Sequence[int] = ()) -> None:
        """`debts` has the tech debt that is expected on each day, from day 1."""
        self.problem, self.days = problem, range(1, problem.total_days + 1)
        self._drags = {day: rules.drag(count) for day, count in enumerate(debts, 1)}
        self._away = {(a.dev_id, day) for a in problem.absences for day in range(a.first_day, a.last_day + 1)}
        by_id = {task.id: task for task in problem.tasks}
        order = TopologicalSorter({task.id: task.depends_on for task in problem.tasks}).static_order()
        self.in_order = [by_id[task_id] for task_id in order]
        """Each task after those that it depends on."""
        self.last_day = cache(self._last_day)

    def is_present(self, developer: Developer, day: int) -> bool:
        return (developer.id, day) not in self._away

    def able(self, task: Task) -> list[Developer]:
        return [developer for developer in self.problem.developers if can_do(developer.skill, task.skill)]

    def takers(self, task: Task) -> list[Developer]:
        """Those whom it does not overload, if there are any."""
        return [developer for developer in self.able(task) if task.effort <= developer.capacity] or self.able(
            task
        )

    def review_day(self, task: Task) -> int:
        """If it is not done by then, it is tech debt."""
        return sprint_of(task.deadline, self.problem.sprint_length) * self.problem.sprint_length

    def earliest_ends(self) -> dict[str, int]:
        """No plan does better: here each task has the fastest person present, on every day."""
        ends: dict[str, int] = {}
        for task in self.in_order:
            day, left, able = (
                max((ends[other] for other in task.depends_on), default=0),
                task.effort * POINT,
                self.able(task),
            )
            while left > 0 and day <= self.problem.total_days:
                day += 1
                left -= max(
                    (developer.pace for developer in able if self.is_present(developer, day)), default=0
                )
            ends[task.id] = day
        return ends

    def _last_day(self, developer: Developer, effort: int, first_day: int) -> int | None:
        """Of a task that is all that they hold. None, if the project ends first."""
        left, strain, back_on = effort * POINT, 0, 0
        for day in range(first_day, self.problem.total_days + 1):
            if day < back_on or not self.is_present(developer, day):
                continue
            strain += left > developer.capacity * POINT
            if (left := left - rules.speed(developer, left, self._drags.get(day, 0))) <= 0:
                return day
            if strain == rules.BURNOUT_STRAIN:
                strain, back_on = 0, day + rules.BURNOUT_DAYS + 1
        return None
