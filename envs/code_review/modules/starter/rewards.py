"""The score sheet. Nothing is paid before the end."""

from code_review.modules.starter.world import SmallReview
from shipgym.core.models import ResetOptions
from shipgym.core.rewards import RewardPart, ScoreSheet

PLACE_SCORE = 0.4
"""For a wrong fix of the right line, so that what the lower levels taught still pays."""


def score(review: SmallReview) -> float:
    exercise = review.exercise
    if exercise.faulty is None:
        return float(review.approved)
    if review.grade and review.grade.correct:
        return 1.0
    if review.answer != exercise.faulty:
        return 0.0
    return PLACE_SCORE if exercise.level.asks_for_fix else 1.0


class TerminalSuccess(RewardPart[SmallReview]):
    def earned(self, world: SmallReview) -> float:
        return score(world) if world.over else 0.0


def score_sheet(options: ResetOptions) -> ScoreSheet:
    return ScoreSheet(terminal_success=TerminalSuccess())
