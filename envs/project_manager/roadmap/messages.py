"""Draws stakeholders' messages. The planted plan obeys each, though another plan might well not."""

from dataclasses import replace
from random import Random

from project_manager.roadmap.demands import (
    Ban,
    Deadline,
    Exempt,
    Meaning,
    Message,
    Reference,
    Rule,
    What,
    When,
    Who,
    take_in,
)
from project_manager.roadmap.levels import Level
from project_manager.roadmap.timetable import Job, Timetable
from project_manager.roadmap.wording import in_words, wordings
from shipgym.core.seeding import Split

TRIES = 40
ON_THE_FIRST_DAY = 0.25
LATEST = 0.7
"""The share of the project after which no message comes."""
DEADLINE_SHARE = 0.2
NOTICE = 8
"""Days between a deadline's message and the planted start of its task, at least."""
SHORTEST_SPELL, LONGEST_SPELL = 3, 15
"""Days from the first to the last of a ban that names its days."""
ONLY_IN_TEST = {("team", "once"), ("all_but", "days"), ("person", "until")}


def draw_messages(plan: Timetable, level: Level, split: Split, rng: Random) -> list[Message]:
    writer, latest = _Writer(plan, level, split, rng), max(1, int(LATEST * plan.project.days))
    days = [
        1 if number < ON_THE_FIRST_DAY * level.messages else rng.randint(1, latest)
        for number in range(level.messages)
    ]
    for day in sorted(days):
        writer.write(day)
    return writer.messages


class _Writer:
    def __init__(self, plan: Timetable, level: Level, split: Split, rng: Random) -> None:
        self.plan, self.project, self.nuance, self.split, self.rng = (
            plan,
            plan.project,
            level.nuance,
            split,
            rng,
        )
        self.ends = plan.ends
        self.messages: list[Message] = []
        self.rules: dict[str, Rule] = {}
        self.unreferenced: list[Message] = []

    def write(self, day: int) -> None:
        rng, ahead = self.rng, [job for job in self.plan.jobs if job.first >= day]
        earlier = [message for message in self.unreferenced if message.day < day]
        about = rng.choice(earlier) if earlier and rng.random() < self.nuance / 2 else None
        draw = self._deadline if rng.random() < DEADLINE_SHARE else self._ban
        for attempt in range(TRIES if ahead else 0):
            if attempt == TRIES // 2:
                about, draw = None, self._ban
            job = rng.choice(ahead)
            meaning = self._reference(about, job, day) if about else draw(job, day)
            if meaning and meaning not in self.rules.values():
                sender = about.sender if about else rng.choice(wordings()["senders"])
                message = Message(
                    f"N{len(self.messages) + 1}", day, sender, in_words(meaning, self.split, rng), meaning
                )
                take_in(self.rules, message.id, meaning)
                self.messages.append(message)
                self.unreferenced.remove(about) if about else self.unreferenced.append(message)
                return

    def _ban(self, job: Job, day: int) -> Ban | None:
        """About a job, and about someone who could take it."""
        rng, rival = self.rng, self.rng.choice(self.project.able[job.task.skill])
        whos = [
            Who("person", rival.name),
            Who("all_but", job.person.name),
            Who("everyone"),
            Who("team", rival.team),
        ]
        who, what, when, exempt = rng.choice(whos), self._what(job), self._when(job, day), Exempt("nothing")
        if rng.random() < self.nuance and what.kind != "task":
            exempt = rng.choice(
                [
                    Exempt("task", job.task.id),
                    *[Exempt("person", job.person.name)]
                    * (who.kind == "team" and job.person.team == who.name),
                ]
            )
        if self.split != "test" and (who.kind, when.kind) in ONLY_IN_TEST:
            return None
        return ban if self._is_fair(ban := Ban(who, what, when, exempt), day) else None

    def _what(self, job: Job) -> What:
        task = job.task
        return self.rng.choices(
            [What("component", task.component), What("milestone", task.milestone), What("task", task.id)],
            (3, 3, 1),
        )[0]

    def _when(self, job: Job, day: int) -> When:
        rng, coming = (
            self.rng,
            [id_ for id_, end in self.ends.items() if end >= day and id_ != job.task.milestone],
        )
        if rng.random() >= self.nuance or not coming:
            return When("always")
        first = rng.randint(day, max(day, self.project.days - SHORTEST_SPELL))
        last = min(self.project.days, first + rng.randint(SHORTEST_SPELL, LONGEST_SPELL))
        days = When("days", "", first, last)
        return rng.choice([days, When("until", rng.choice(coming)), When("once", rng.choice(coming))])

    def _is_fair(self, ban: Ban, day: int) -> bool:
        is_tempting = False
        for job in self.plan.jobs:
            if job.last < day or not ban.what.includes(job.task):
                continue
            days = range(max(day, job.first), job.last + 1)
            if ban.covers(job.person, job.task) and any(ban.when.holds(when, self.ends) for when in days):
                return False
            is_tempting |= any(ban.covers(other, job.task) for other in self.project.able[job.task.skill])
        return is_tempting

    def _deadline(self, job: Job, day: int) -> Deadline | None:
        if job.first < day + NOTICE:
            return None
        rule = Deadline("always", job.task.id, min(self.project.days, job.last + self.rng.randint(2, 5)))
        near = [
            m.id
            for m in self.project.milestones.values()
            if day < m.due <= rule.day + 5 and m.id != job.task.milestone
        ]
        if near and self.rng.random() < self.nuance:
            return replace(rule, kind=self.rng.choice(("if", "unless")), name=self.rng.choice(near))
        return rule

    def _reference(self, about: Message, job: Job, day: int) -> Meaning | None:
        rule, what = self.rules[about.id], self._what(job)
        if isinstance(rule, Deadline) or self.rng.random() < 0.03:
            return Reference("withdraw", about.id) if isinstance(rule, Ban) or rule.day >= day else None
        if (
            what == rule.what
            or rule.exempt.kind == "task"
            or not self._is_fair(replace(rule, what=what), day)
        ):
            return None
        return Reference(self.rng.choice(("also", "instead")), about.id, what)
