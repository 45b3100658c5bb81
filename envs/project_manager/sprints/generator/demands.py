"""Reads stakeholders' demands off the planted schedule, so that the solution meets every one that stands."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

from project_manager.sprints.generator.levels import Level
from project_manager.sprints.generator.schedule import Job, Schedule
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
from project_manager.sprints.problem import can_do

FREEZE_DAYS = (3, 8)
HIDDEN_URGENCY = (3, 8)
"""How much later than a finish-by instruction the task's own deadline falls."""


@dataclass(frozen=True, eq=False)
class Demand:
    """An instruction before it is put into words."""

    day: int
    rule: Rule | None
    withdraws: "Demand | None" = None


def draw_demands(level: Level, schedule: Schedule, rng: Random) -> list[Demand]:
    """Exactly `level.instructions` demands, in the order in which they are given."""
    source = _Source(level, schedule, rng)
    demands = [source.drop(task.id, task.deadline - task.effort) for task in schedule.unwanted]
    # Each task is the subject of one thread at most, so that no two standing demands clash.
    subjects = [job for job in rng.sample(schedule.jobs, len(schedule.jobs)) if job.task.created_day == 1]
    subjects.sort(key=lambda job: job.start > 2)
    for _ in range(level.reversals):
        demands += source.reversal(subjects.pop())
    kinds = cycle(rng.sample(source.kinds, len(source.kinds)))
    while len(demands) < level.instructions:
        job = subjects.pop()
        rule = next(kinds)(job) or source.finish_by(job)
        matters_on = rule.first_day if isinstance(rule, Freeze) else job.start
        demands.append(Demand(source.ahead_of(matters_on), rule))
    return sorted(demands, key=lambda demand: demand.day)


class _Source:
    def __init__(self, level: Level, schedule: Schedule, rng: Random) -> None:
        self.level, self.schedule, self.rng = level, schedule, rng
        self.said: list[Rule] = []
        self.kinds: list[Callable[[Job], Rule | None]] = [
            self.finish_by,
            self.before,
            self.keep_on,
            self.keep_off,
            self.keep_off_area,
            self.freeze,
        ]

    def ahead_of(self, day: int) -> int:
        return self.rng.randint(max(1, day - self.level.notice), max(1, day))

    def drop(self, task_id: str, tempting_from: int) -> Demand:
        return Demand(self.ahead_of(tempting_from), Drop(task_id))

    def finish_by(self, job: Job) -> Rule:
        day = job.task.deadline
        job.task = replace(job.task, deadline=min(self.level.days, day + self.rng.randint(*HIDDEN_URGENCY)))
        return FinishBy((job.task.id,), day)

    def finish_at_deadline(self, job: Job) -> Rule:
        return FinishBy((job.task.id,), job.task.deadline)

    def before(self, job: Job) -> Rule | None:
        earlier = [
            other
            for other in self.schedule.jobs
            if other.finish < job.start
            and other.developer.id != job.developer.id
            and other.task.created_day == 1
            and other.task.id not in job.task.depends_on
        ]
        latest = max(earlier, key=lambda other: other.finish, default=None)
        return Before(latest.task.id, job.task.id) if latest else None

    def keep_on(self, job: Job) -> Rule | None:
        return KeepOn(job.developer.id, job.task.id) if self._rivals(job) else None

    def keep_off(self, job: Job) -> Rule | None:
        rivals = self._rivals(job)
        return KeepOff(self.rng.choice(rivals), job.task.id) if rivals else None

    def keep_off_area(self, job: Job) -> Rule | None:
        insiders = {other.developer.id for other in self.schedule.jobs if other.task.area == job.task.area}
        return self._new(
            [KeepOffArea(dev, job.task.area) for dev in self._rivals(job) if dev not in insiders]
        )

    def freeze(self, job: Job) -> Rule | None:
        """A quiet spell in the task's area just before it starts, when starting early would tempt."""
        area = job.task.area
        active = [day for other in self.schedule.jobs if other.task.area == area for day in other.days]
        quiet_from = max((day for day in active if day < job.start), default=1) + 1
        first_day = max(quiet_from, job.start - self.rng.randint(*FREEZE_DAYS))
        if job.start - first_day < FREEZE_DAYS[0]:
            return None
        return self._new([Freeze(area, first_day, job.start - 1)])

    def reversal(self, job: Job) -> list[Demand]:
        """A demand that the solution would break, and its withdrawal before the work starts."""
        task, owner = job.task, job.developer.id
        withdrawn_on = self.rng.randint(max(2, job.start - self.level.notice // 3), job.start)
        # A decoy has the proportions of a real demand, so that its withdrawal cannot be foreseen.
        freeze_ends = min(self.level.days, job.start + self.rng.randint(*FREEZE_DAYS) - 1)
        too_soon = max(job.start, task.deadline - self.rng.randint(*HIDDEN_URGENCY))
        decoys: list[tuple[Rule, Callable[[Job], Rule | None] | None]] = [
            (Freeze(task.area, job.start, freeze_ends), None),
            (FinishBy((task.id,), too_soon), self.finish_at_deadline),
        ]
        everything = [other.task for other in self.schedule.jobs] + self.schedule.unwanted
        if not any(task.id in other.depends_on for other in everything):
            decoys.append((Drop(task.id), None))
        if rivals := self._rivals(job):
            decoys += [
                (KeepOff(owner, task.id), None),
                (KeepOn(self.rng.choice(rivals), task.id), self.keep_on),
            ]
        rule, replacement = self.rng.choice(decoys)
        decoy = Demand(self.ahead_of(withdrawn_on - 1), rule)
        return [decoy, Demand(withdrawn_on, replacement(job) if replacement else None, decoy)]

    def _rivals(self, job: Job) -> list[str]:
        """Those who could do the job besides its planted owner."""
        return [
            dev.id
            for dev in self.schedule.developers
            if dev.id != job.developer.id and can_do(dev.skill, job.task.skill)
        ]

    def _new(self, rules: list[Rule]) -> Rule | None:
        unsaid = [rule for rule in rules if rule not in self.said]
        if not unsaid:
            return None
        self.said.append(self.rng.choice(unsaid))
        return self.said[-1]
