"""The expert's planner: list scheduling by deadline, improved by a short local search."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from math import ceil
from random import Random

from project_manager.models import DeveloperView, ProjectManagerObservation, Skill, TaskView
from project_manager.sprints import rules
from project_manager.sprints.instructions import (
    Before,
    Drop,
    FinishBy,
    Freeze,
    KeepOff,
    KeepOffArea,
    KeepOn,
    Rule,
)
from project_manager.sprints.policies.shortlist import shortlist
from project_manager.sprints.problem import POINT, can_do

SEARCH_STEPS = 24
SEARCH_PAIRINGS = 10_000
"""The most pairings of task and developer that a search weighs, so a large team gets fewer steps."""
INSTRUCTION_WORTH = 4
STEADINESS_WORTH = 0.1


@dataclass
class Need:
    """One open task under the standing instructions. Sets of days are bit masks."""

    task: TaskView
    days_for: dict[str, int]
    """How long each developer who may take it would need."""
    after: list[str]
    due: int
    """The deadline, or an instruction's earlier one."""
    worth: int
    frozen: int = 0
    awaited: bool = False
    """Whether an instruction needs it finished, however late."""
    urgency: int = 0
    """The day by which it must be finished for its dependents' sake too."""


@dataclass(frozen=True)
class Tweaks:
    """Departures from the plain rule: tasks moved in the order, and tasks pinned to a developer."""

    shifts: dict[str, int] = field(default_factory=dict)
    pins: dict[str, str] = field(default_factory=dict)


@dataclass
class Timetable:
    bookings: dict[str, tuple[str, int]]
    """Each task's developer and days."""
    late: list[str]
    value: float

    def on(self, day: int) -> dict[str, str]:
        return {task_id: dev_id for task_id, (dev_id, days) in self.bookings.items() if days >> day & 1}


class Planner:
    def __init__(self, seen: ProjectManagerObservation, standing: Iterable[Rule]) -> None:
        self.today, self.last_day = seen.current_day, seen.total_days
        self.calendars = {dev.id: self._calendar(dev) for dev in seen.developers}
        speed = 100 - min(rules.MAX_DEBT_DRAG, rules.DEBT_DRAG * len(seen.tech_debt))
        standing, days_needed = list(standing), cache(partial(_days_needed, seen.developers, speed))
        self.needs = {task.id: _need(task, days_needed) for task in shortlist(seen, _due_days(standing))}
        for rule in standing:
            self._obey(rule)
        for need in self.needs.values():
            need.after = [task_id for task_id in need.after if task_id in self.needs]
            need.urgency = need.due
        for need in sorted(self.needs.values(), key=lambda need: -need.task.deadline):
            latest_start = need.urgency - min(need.days_for.values(), default=0)
            for task_id in need.after:
                self.needs[task_id].urgency = min(self.needs[task_id].urgency, latest_start)

    def search(self, tweaks: Tweaks, rng: Random) -> tuple[Timetable, Tweaks]:
        """Start from yesterday's tweaks or from none, and keep each random change that does no harm."""
        best, tweaks = max(((self.book(t), t) for t in (tweaks, Tweaks())), key=lambda pair: pair[0].value)
        pairings = sum(len(need.days_for) for need in self.needs.values())
        for _ in range(min(SEARCH_STEPS, SEARCH_PAIRINGS // max(1, pairings))):
            if not best.late:
                break
            changed = self._vary(tweaks, self.needs[rng.choice(best.late)], rng)
            if (trial := self.book(changed)).value >= best.value:
                best, tweaks = trial, changed
        return best, tweaks

    def allows(self, task_id: str, dev_id: str) -> bool:
        need = self.needs.get(task_id)
        return bool(need and dev_id in need.days_for and not need.after and not need.frozen >> self.today & 1)

    def book(self, tweaks: Tweaks) -> Timetable:
        free = dict(self.calendars)
        table = Timetable({}, [], 0.0)
        # Free days only get fewer, so what found no room even late is not tried again for each dependent.
        tried: set[str] = set()

        def place(need: Need, even_if_late: bool, path: tuple[str, ...] = ()) -> None:
            task_id = need.task.id
            if even_if_late:
                tried.add(task_id)
            for earlier in need.after:
                if earlier not in table.bookings and earlier not in tried and earlier not in path:
                    place(self.needs[earlier], True, (*path, task_id))
            if any(earlier not in table.bookings for earlier in need.after):
                return
            ready = max((table.bookings[earlier][1].bit_length() for earlier in need.after), default=0)
            offer = self._best_offer(need, ready, free, tweaks.pins.get(task_id))
            if offer and (even_if_late or offer[1].bit_length() - 1 <= need.task.deadline):
                table.bookings[task_id] = offer
                free[offer[0]] &= ~offer[1]

        order = sorted(
            self.needs.values(), key=lambda need: need.urgency + tweaks.shifts.get(need.task.id, 0)
        )
        # What cannot be on time gets only the days that are left over, to pay off its debt.
        for even_if_late in (False, True):
            for need in order:
                if need.task.id not in table.bookings and (even_if_late or need.task.deadline >= self.today):
                    place(need, even_if_late)
        for task_id, need in self.needs.items():
            self._appraise(table, task_id, need)
        # Of two equal timetables, the one that leaves people where they are saves an action.
        kept = sum(
            self.needs[task_id].task.assigned_to == dev for task_id, dev in table.on(self.today).items()
        )
        table.value += kept * STEADINESS_WORTH
        return table

    def _appraise(self, table: Timetable, task_id: str, need: Need) -> None:
        booked = table.bookings.get(task_id)
        finish = booked[1].bit_length() - 1 if booked else self.last_day + 1
        if booked and need.awaited:
            table.value += INSTRUCTION_WORTH
        if finish <= need.due:
            table.value += need.worth
            return
        if finish <= need.task.deadline:
            table.value += need.task.worth
        else:
            table.value -= (finish - max(self.today, need.task.deadline)) / self.last_day
        if need.task.deadline >= self.today or (need.awaited and not booked):
            table.late.append(task_id)

    def _best_offer(
        self, need: Need, ready: int, free: dict[str, int], pin: str | None
    ) -> tuple[str, int] | None:
        best, best_rank = None, None
        allowed, owner = ~need.frozen >> ready << ready, need.task.assigned_to
        for dev_id, length in need.days_for.items():
            if days := _first_days(free[dev_id] & allowed, length):
                rank = (dev_id != pin, days.bit_length(), dev_id != owner)
                if best_rank is None or rank < best_rank:
                    best, best_rank = (dev_id, days), rank
        return best

    def _vary(self, tweaks: Tweaks, late: Need, rng: Random) -> Tweaks:
        rivals = [
            need
            for need in self.needs.values()
            if need.urgency <= late.due and need.days_for.keys() & late.days_for.keys()
        ]
        need = rng.choice(rivals or [late])
        if len(need.days_for) > 1 and rng.random() < 0.6:
            return Tweaks(tweaks.shifts, {**tweaks.pins, need.task.id: rng.choice(list(need.days_for))})
        need, shift = (late, -rng.randint(1, 10)) if rng.random() < 0.5 else (need, rng.randint(1, 10))
        return Tweaks({**tweaks.shifts, need.task.id: shift}, tweaks.pins)

    def _obey(self, rule: Rule) -> None:
        needs = self.needs
        match rule:
            case Drop(task):
                needs.pop(task, None)
            case Before(first, task) if task in needs:
                needs[task].after.append(first)
            case KeepOn(dev, task) if task in needs:
                needs[task].days_for = {k: days for k, days in needs[task].days_for.items() if k == dev}
                needs[task].awaited = True
            case KeepOff(dev, task) if task in needs:
                needs[task].days_for.pop(dev, None)
                needs[task].awaited = True
            case FinishBy(tasks, day):
                for need in (needs[task] for task in tasks if task in needs):
                    need.due, need.worth = min(need.due, day), need.worth + INSTRUCTION_WORTH
            case KeepOffArea(dev, area):
                for need in (need for need in needs.values() if need.task.area == area):
                    need.days_for.pop(dev, None)
            case Freeze(area, first_day, last_day):
                for need in (need for need in needs.values() if need.task.area == area):
                    need.frozen |= _span(first_day, last_day)

    def _calendar(self, developer: DeveloperView) -> int:
        days = _span(self.today, self.last_day)
        for absence in developer.absences:
            days &= ~_span(absence.day_start, absence.day_end)
        return days


def _need(task: TaskView, days_needed: Callable[[Skill, int], dict[str, int]]) -> Need:
    days_for = days_needed(task.required_skill, round(task.effort * POINT * (1 - task.progress)))
    return Need(task, dict(days_for), list(task.metadata.depends_on), task.deadline, task.worth)


def _days_needed(team: Iterable[DeveloperView], speed: int, skill: Skill, left: int) -> dict[str, int]:
    able = [dev for dev in team if can_do(dev.skill, skill)]
    roomy = [dev for dev in able if left <= (dev.capacity + dev.productivity) * POINT]
    return {
        dev.id: ceil(left / max(1, round(dev.productivity * POINT) * speed // 100)) for dev in roomy or able
    }


def _due_days(standing: Sequence[Rule]) -> dict[str, int]:
    demands = sorted((rule for rule in standing if isinstance(rule, FinishBy)), key=lambda rule: -rule.day)
    return {task_id: rule.day for rule in demands for task_id in rule.tasks}


def _span(first_day: int, last_day: int) -> int:
    return (1 << last_day + 1) - (1 << first_day)


def _first_days(days: int, count: int) -> int:
    """The earliest `count` of some days, or none if there are too few."""
    if days.bit_count() < count:
        return 0
    first = days & -days
    if days & (unbroken := (first << count) - first) == unbroken:
        return unbroken
    rest = days
    for _ in range(count):
        rest &= rest - 1
    return days ^ rest
