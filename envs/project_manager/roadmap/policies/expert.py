"""A lead who sees only the board: it learns how estimates err, cuts scope, and plans again each turn."""

from collections import Counter, defaultdict
from random import Random

from project_manager.models import ProjectManagerObservation as Seen
from project_manager.models import RoadmapView
from project_manager.roadmap.actions import USUAL_DAYS, Promise, Queue, RoadmapAction
from project_manager.roadmap.demands import Ban, Deadline, Rule, take_in
from project_manager.roadmap.policies import beliefs
from project_manager.roadmap.policies.ledger import Ledger
from project_manager.roadmap.policies.reading import read
from project_manager.roadmap.project import GRACE, Milestone, Project
from project_manager.roadmap.rewards import BROKEN_FACTOR
from project_manager.roadmap.timetable import Job, Timetable
from project_manager.roadmap.world import Entry

FIRST_DAYS = 3
"""In which it chooses afresh."""
DAYS_BETWEEN_CHOICES = 5
FIRST_RELUCTANCE, RELUCTANCE = 0.05, 0.25
"""The share of a milestone's value that a move must gain, since plans built on guesses are noisy."""
DOUBT_A_DAY, MOST_DOUBT = 0.008, 0.25
"""The chance that a milestone's fate changes, by the days until it is due."""
DAYS_FOR_A_SPIKE = 40
"""Everyone starts with one spike for each so many days of the project."""


class Expert:
    learns = reads = True

    def __init__(self, rng: Random) -> None:
        self.project: Project
        self.rules: dict[str, Rule] = {}
        self._messages, self._chosen_on = 0, 0
        self._chosen: list[Milestone] = []
        self._promised: dict[str, Counter[int]] = defaultdict(Counter)
        self._owners: dict[str, str] = {}
        self._bans: dict[str, list[Ban]] = {}
        """By the task that they are about."""

    def __call__(self, seen: Seen) -> RoadmapAction:
        board, today = seen.roadmap, seen.current_day
        assert board, "It needs the full view."
        if today == 1:
            self.project = beliefs.project_of(board, seen.total_days)
        for milestone in board.milestones:
            days_past = self._promised[milestone.id]
            days_past[milestone.promise] += min(today - 1, milestone.due) - days_past.total()
        has_news = self._read(board)
        empty = Timetable(
            self.project,
            beliefs.work_left(board, self.learns),
            today,
            {task.id: task.finished_on for task in board.tasks if task.finished_on},
            {person.name: person.component for person in board.people if person.component},
            {task.id: task.worker for task in board.tasks if task.worker},
            self._delay,
            self._owners,
        )
        if has_news or today <= FIRST_DAYS or today >= self._chosen_on + DAYS_BETWEEN_CHOICES:
            self._chosen, self._chosen_on = self.choose(empty), today
        plan = empty.in_turn(self._chosen)
        self._owners = {job.task.id: job.person.name for job in plan.jobs} if today >= FIRST_DAYS else {}
        starts = [
            rule.when.first - today
            for rule in self.rules.values()
            if isinstance(rule, Ban) and rule.when.first > today
        ]
        spikes = self._spikes(board) if self.learns and today <= seen.total_days // DAYS_FOR_A_SPIKE else {}
        queues = self._queues(board, plan, spikes)
        promises = [
            Promise(milestone=m.id, day=day)
            for m in board.milestones
            if (day := self.promise(m.id, plan)) != m.promise
        ]
        days = 1 if spikes else min([USUAL_DAYS, *starts])
        return RoadmapAction(action_type="plan", queues=queues, promises=promises, days=days)

    def choose(self, empty: Timetable) -> list[Milestone]:
        """A stakeholder's deadline is a milestone too, worth what breaking it would cost."""
        milestones = self.project.milestones.values()
        stake = round((1 - BROKEN_FACTOR) * sum(milestone.value for milestone in milestones))
        deadlines = [
            Milestone(id_, stake, rule.day - 2, (rule.task,))
            for id_, rule in self.rules.items()
            if isinstance(rule, Deadline) and rule.day >= empty.today
        ]
        unfinished = [
            m
            for m in (*deadlines, *milestones)
            if not m.finished_on(empty.finished) and m.worth_on(empty.today)
        ]
        ledger = Ledger(empty, unfinished, self._promised)
        if empty.today <= FIRST_DAYS:
            return ledger.improved(empty.best_choice(unfinished), FIRST_RELUCTANCE)
        return ledger.improved([m for m in self._chosen if m in unfinished], RELUCTANCE)

    def promise(self, milestone_id: str, plan: Timetable) -> int:
        """The mean of what it expects: the planned day, or the other fate."""
        milestone = self.project.milestones[milestone_id]
        end, cut = milestone.finished_on(plan.finished), milestone.due + GRACE
        doubt = min(MOST_DOUBT, DOUBT_A_DAY * max(0, (end or milestone.due) - plan.today))
        if not end:
            return round(cut - doubt / 2 * GRACE)
        # Time to spare gets used up, by other milestones if not by this one.
        likely = end + 2 * doubt * max(0, milestone.due - end)
        return round((1 - doubt) * likely + doubt * cut)

    def _read(self, board: RoadmapView) -> bool:
        fresh, self._messages = board.messages[self._messages :] if self.reads else [], len(board.messages)
        for message in fresh:
            take_in(self.rules, message.id, read(message.text))
        if fresh:
            bans = [rule for rule in self.rules.values() if isinstance(rule, Ban)]
            self._bans = {
                id_: [ban for ban in bans if ban.what.includes(t)] for id_, t in self.project.tasks.items()
            }
        return bool(fresh)

    def _delay(self, job: Job, plan: Timetable) -> int | None:
        for ban in self._bans.get(job.task.id, ()):
            if not ban.covers(job.person, job.task):
                continue
            when = ban.when
            end = self.project.milestones[when.name].finished_on(plan.finished) if when.name else None
            if (
                when.kind == "always"
                or (when.kind == "until" and not end)
                or (when.kind == "once" and end and end < job.last)
            ):
                return None
            if when.kind == "until" and end and end >= job.first:
                return end + 1
            if when.kind == "days" and when.first <= job.last and job.first <= when.last:
                return when.last + 1
        return job.first

    def _queues(self, board: RoadmapView, plan: Timetable, spikes: dict[str, str]) -> list[Queue]:
        """Those that differ. Time stops before any rule changes, so only today's bans matter."""
        ends = {
            milestone.id: milestone.finished_on for milestone in board.milestones if milestone.finished_on
        }
        wanted = {
            p.name: [str(Entry(spikes[p.name], 0, True))] if p.name in spikes else [] for p in board.people
        }
        for job in plan.jobs:
            bans = [
                b
                for b in self._bans.get(job.task.id, ())
                if b.covers(job.person, job.task) and b.when.holds(plan.today, ends)
            ]
            if all(ban.when.kind == "days" for ban in bans):
                wanted[job.person.name].append(
                    str(Entry(job.task.id, max((ban.when.last + 1 for ban in bans), default=0)))
                )
        return [Queue(person=p.name, tasks=wanted[p.name]) for p in board.people if wanted[p.name] != p.queue]

    def _spikes(self, board: RoadmapView) -> dict[str, str]:
        """Each sizes a large task of their own estimate, in the component of which least is known."""
        spikes: dict[str, str] = {}
        sized = [task for task in board.tasks if task.effort]
        for name in self.project.people:
            known = Counter(task.component for task in sized)
            known.update(task.component for task in sized if task.estimator == name)
            if theirs := [task for task in board.tasks if task.estimator == name and not task.effort]:
                sized.append(min(theirs, key=lambda task: (known[task.component], -task.estimate)))
                spikes[name] = sized[-1].id
        return spikes


class Trusting(Expert):
    """It takes estimates at their word until a report corrects them. This shows what learning is worth."""

    learns = False
