"""Improves an order of milestones by small moves, counting what has been promised so far."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from project_manager.roadmap.project import Milestone
from project_manager.roadmap.rewards import promise_cost
from project_manager.roadmap.timetable import Timetable

REACH = 2
"""The most places by which one moves forward."""


@dataclass(frozen=True)
class Ledger:
    empty: Timetable
    milestones: list[Milestone]
    promised: Mapping[str, Counter[int]]

    def improved(self, order: list[Milestone], reluctance: float) -> list[Milestone]:
        best = self._worth(order)
        for milestone in sorted(self.milestones, key=lambda m: (m not in order, m.due)):
            others = [other for other in order if other != milestone]
            if milestone in order:
                at = order.index(milestone)
                places, tries = range(max(0, at - REACH), at), [others]
            else:
                at = sum(other.due <= milestone.due for other in order)
                places, tries = range(max(0, at - 1), at + 1), []
            for tried in (*tries, *([*others[:at], milestone, *others[at:]] for at in places)):
                if (worth := self._worth(tried)) > best + reluctance * milestone.value:
                    order, best = tried, worth
        return order

    def _worth(self, order: list[Milestone]) -> float:
        finished = self.empty.in_turn(order).finished
        ends = ((milestone, milestone.finished_on(finished)) for milestone in self.milestones)
        return sum(m.worth_on(end) - promise_cost(m, self.promised[m.id], end) for m, end in ends)
