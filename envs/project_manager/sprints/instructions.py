"""The rules behind stakeholders' instructions. Each is judged on the work done, never on an action."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar


@dataclass(slots=True)
class Shift:
    """One developer's work on one day."""

    dev_id: str
    area: str


@dataclass(slots=True)
class Day:
    number: int
    shifts: Mapping[str, Shift]
    """By task id."""
    finished: Mapping[str, int]
    """The day on which each finished task was finished, today included."""


class Rule(ABC):
    kind: ClassVar[str]
    only_forbids: ClassVar[bool] = False
    """At the project's end, an unbroken prohibition is followed and an unmet demand is broken."""

    @abstractmethod
    def judge(self, day: Day) -> bool | None:
        """At the end of a day: True if followed, False if broken, None if it is too early to say."""


@dataclass(frozen=True)
class FinishBy(Rule):
    kind = "finish_by"
    tasks: tuple[str, ...]
    day: int

    def judge(self, day: Day) -> bool | None:
        if all(map(day.finished.__contains__, self.tasks)):
            return all(day.finished[task] <= self.day for task in self.tasks)
        return False if day.number >= self.day else None

    def spelt_out(self) -> str:
        """What follows an instruction that is in a user's own words."""
        return f"(Finish {' '.join(self.tasks)} by day {self.day}.)"


@dataclass(frozen=True)
class Before(Rule):
    kind = "before"
    only_forbids = True
    first: str
    task: str

    def judge(self, day: Day) -> bool | None:
        finished_on = day.finished.get(self.first)
        if self.task in day.shifts and finished_on in (None, day.number):
            return False
        return None if finished_on is None else True


@dataclass(frozen=True)
class KeepOn(Rule):
    kind = "keep_on"
    dev: str
    task: str

    def judge(self, day: Day) -> bool | None:
        if self.task in day.shifts and day.shifts[self.task].dev_id != self.dev:
            return False
        return True if self.task in day.finished else None


@dataclass(frozen=True)
class KeepOff(Rule):
    kind = "keep_off"
    dev: str
    task: str

    def judge(self, day: Day) -> bool | None:
        if self.task in day.shifts and day.shifts[self.task].dev_id == self.dev:
            return False
        return True if self.task in day.finished else None


@dataclass(frozen=True)
class KeepOffArea(Rule):
    kind = "keep_off_area"
    only_forbids = True
    dev: str
    area: str

    def judge(self, day: Day) -> bool | None:
        for shift in day.shifts.values():
            if shift.dev_id == self.dev and shift.area == self.area:
                return False
        return None


@dataclass(frozen=True)
class Freeze(Rule):
    kind = "freeze"
    only_forbids = True
    area: str
    first_day: int
    last_day: int

    def judge(self, day: Day) -> bool | None:
        if day.number >= self.first_day and any(shift.area == self.area for shift in day.shifts.values()):
            return False
        return True if day.number >= self.last_day else None


@dataclass(frozen=True)
class Drop(Rule):
    """While this stands, the task is also out of scope: it earns nothing and cannot be missed."""

    kind = "drop"
    only_forbids = True
    task: str

    def judge(self, day: Day) -> bool | None:
        return False if self.task in day.shifts else None
