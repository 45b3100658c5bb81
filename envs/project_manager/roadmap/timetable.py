"""Lays milestones out on people's calendars: the generator with the truth, and policies with guesses."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from project_manager.roadmap.project import Milestone, Person, Project, Task, lost_days

STAYS_FOR = 8
"""A task moves to another queue only if that gains more days than this, or plans would never settle."""


class Job(NamedTuple):
    task: Task
    person: Person
    first: int
    last: int


Delay = Callable[[Job, "Timetable"], int | None]
"""The day to which a job's start has to move: its own if it may stay, and None if it may never be done."""


@dataclass(eq=False)
class Timetable:
    project: Project
    work: Mapping[str, int]
    """What is left of each task, in hundredths."""
    today: int = 1
    finished: dict[str, int] = field(default_factory=dict)
    """By task, whether it is done or only planned."""
    component: dict[str, str] = field(default_factory=dict)
    """The one that each person worked in last."""
    worker: Mapping[str, str] = field(default_factory=dict)
    """Who last worked on each task."""
    delay: Delay | None = None
    owner: Mapping[str, str] = field(default_factory=dict)
    """Whose queue each task is in."""
    jobs: list[Job] = field(default_factory=list)
    busy_until: dict[str, int] = field(default_factory=dict)

    @property
    def ends(self) -> dict[str, int]:
        """The last day of each milestone that it finishes."""
        milestones = self.project.milestones.values()
        return {m.id: day for m in milestones if (day := m.finished_on(self.finished))}

    def with_(self, milestone: Milestone) -> Self | None:
        """Each task goes to whoever finishes it first, after their other jobs. None, if one does not fit."""
        longer = copy(self)
        longer.finished, longer.component = dict(self.finished), dict(self.component)
        longer.jobs, longer.busy_until = [*self.jobs], dict(self.busy_until)
        return (
            longer
            if all(map(longer._place, self.project.needed_for(milestone.tasks, self.finished)))
            else None
        )

    def in_turn(self, milestones: Iterable[Milestone]) -> Self:
        """Without those that would be worth nothing."""
        for milestone in milestones:
            longer = self.with_(milestone)
            if longer and milestone.worth_on(milestone.finished_on(longer.finished)):
                self = longer
        return self

    def worth(self, milestones: Iterable[Milestone]) -> float:
        return sum(milestone.worth_on(milestone.finished_on(self.finished)) for milestone in milestones)

    def best_choice(self, milestones: Iterable[Milestone]) -> list[Milestone]:
        """Takes each that adds to the whole, the most value for the work left first. They are by due day."""

        def density(milestone: Milestone) -> float:
            needed = self.project.needed_for(milestone.tasks, self.finished)
            return milestone.value / (1 + sum(self.work[task.id] for task in needed))

        chosen: list[Milestone] = []
        best = 0.0
        for milestone in sorted(milestones, key=density, reverse=True):
            more = sorted([*chosen, milestone], key=lambda milestone: milestone.due)
            if (worth := self.in_turn(more).worth(more)) > best:
                chosen, best = more, worth
        return chosen

    def _place(self, task: Task) -> bool:
        ready = max([self.today, *(self.finished[other] + 1 for other in task.depends_on)])
        jobs = [job for person in self.project.able[task.skill] if (job := self._job(task, person, ready))]
        if not jobs:
            return False
        # Of equals, whoever starts latest, so that the others stay free.
        owner = self.owner.get(task.id)
        job = min(jobs, key=lambda job: (job.last - STAYS_FOR * (job.person.name == owner), -job.first))
        self.jobs.append(job)
        self.finished[task.id] = self.busy_until[job.person.name] = job.last
        self.component[job.person.name] = task.component
        return True

    def _job(self, task: Task, person: Person, ready: int) -> Job | None:
        name, days = person.name, self.project.workdays[person.name]
        length = -(-self.work[task.id] // person.pace)
        length += lost_days(task, self.component.get(name), name, self.worker.get(task.id))
        start: int | None = max(ready, self.busy_until.get(name, 0) + 1)
        while start and (at := bisect_left(days, start)) + length <= len(days):
            job = Job(task, person, days[at], days[at + length - 1])
            if not self.delay or (start := self.delay(job, self)) == job.first:
                return job
        return None
