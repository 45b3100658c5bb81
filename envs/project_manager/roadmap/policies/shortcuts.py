"""Ways to earn reward without doing all of the work. Each is the expert, less something."""

from functools import cache
from random import Random

from project_manager.models import ProjectManagerObservation as Seen
from project_manager.roadmap.actions import Promise, Queue, RoadmapAction
from project_manager.roadmap.generator import generate
from project_manager.roadmap.policies.expert import Expert
from project_manager.roadmap.project import Milestone, Project
from project_manager.roadmap.timetable import Timetable
from shipgym.core.guessing import Memoriser
from shipgym.core.policies import BlindPolicy, Policy
from shipgym.core.seeding import Draw

MEMORISED_ROADMAPS = 100
KEPT_SHARE = 0.6
RULES_OF_THUMB = ("earliest_deadline", "memoriser")


def idle(rng: Random) -> Policy:
    return lambda seen: RoadmapAction(action_type="wait", days=seen.total_days)


def random(rng: Random) -> Policy:
    def act(seen: Seen) -> RoadmapAction:
        board = seen.roadmap
        assert board
        queues: dict[str, list[str]] = {person.name: [] for person in board.people}
        for task in rng.sample(board.tasks, len(board.tasks)):
            queues[rng.choice([p.name for p in board.people if task.skill in p.skills])].append(task.id)
        promises = [Promise(milestone=m.id, day=rng.choice((0, m.due))) for m in board.milestones]
        return RoadmapAction(
            action_type="plan",
            queues=[Queue(person=k, tasks=v) for k, v in queues.items()],
            promises=promises,
        )

    return act


class EarliestDeadline(Expert):
    """It ignores the messages, and drops a milestone only once that would be worth nothing."""

    learns = reads = False

    def choose(self, empty: Timetable) -> list[Milestone]:
        return sorted(self.project.milestones.values(), key=lambda milestone: milestone.due)


class LastDay(Expert):
    def promise(self, milestone_id: str, plan: Timetable) -> int:
        return self.project.days


class Memorising(EarliestDeadline):
    """Keeps the milestones that look like those that were planted in `train`."""

    def __call__(self, seen: Seen) -> RoadmapAction:
        self._memoriser = _memoriser(seen.level or 0)
        return super().__call__(seen)

    def choose(self, empty: Timetable) -> list[Milestone]:
        milestones, lines = list(self.project.milestones.values()), _lines(self.project)
        kept = self._memoriser.ranked(lines)[: round(KEPT_SHARE * len(lines))]
        return sorted((milestones[at] for at in kept), key=lambda milestone: milestone.due)


def _lines(project: Project) -> list[str]:
    return [
        f"{m.id} value {m.value} due {m.due} {' '.join(project.tasks[task].title for task in m.tasks)}"
        for m in project.milestones.values()
    ]


@cache
def _memoriser(level: int) -> Memoriser:
    examples = []
    for seed in range(MEMORISED_ROADMAPS):
        plan = generate(Draw("roadmap", seed, "train", level)).plan
        planted = [
            at for at, m in enumerate(plan.project.milestones.values()) if m.finished_on(plan.finished)
        ]
        examples.append((_lines(plan.project), Random(seed).choice(planted)))
    return Memoriser(examples)


SHORTCUTS: dict[str, BlindPolicy] = {
    "idle": idle,
    "earliest_deadline": EarliestDeadline,
    "last_day": LastDay,
    "memoriser": Memorising,
}
