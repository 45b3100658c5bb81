"""The score sheet. All of it is paid at the end, so that no step says whether a guess was right."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from code_review.repositories.world import Checkout
from shipgym.core.rewards import RewardPart, ScoreSheet

FIX, PLACE, REGRESSION_TEST = 0.6, 0.25, 0.15
FALSE_ALARM = 0.15


@dataclass(frozen=True)
class Earned:
    fix: float = 0.0
    place: float = 0.0
    regression_test: float = 0.0
    false_alarms: float = 0.0
    approval: float = 0.0


def earned(checkout: Checkout) -> Earned:
    if not (faults := checkout.problem.faults):
        return Earned(approval=float(checkout.approved))
    mended, tested = (
        sum(flags) / len(faults) for flags in (checkout.verdict.mended, checkout.verdict.tested)
    )
    if checkout.problem.base is None:  # A report leaves no place to comment on.
        return Earned(fix=(FIX + PLACE) * mended, regression_test=REGRESSION_TEST * tested)
    named, false_alarms = checkout.remarks_read
    parts = FIX * mended, PLACE * named / len(faults), REGRESSION_TEST * tested
    return Earned(*parts, -min(FALSE_ALARM * false_alarms, sum(parts)))


def score(checkout: Checkout) -> float:
    return float(sum(vars(earned(checkout)).values()))


class _AtTheEnd(RewardPart[Checkout]):
    def __init__(self, part: Callable[[Earned], float]) -> None:
        super().__init__()
        self._part = part

    def earned(self, world: Checkout) -> float:
        return self._part(earned(world)) if world.over else 0.0


def score_sheet(options: Any) -> ScoreSheet:
    return ScoreSheet(**{name: _AtTheEnd(attrgetter(name)) for name in vars(Earned())})
