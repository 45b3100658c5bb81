"""A review of an exercise."""

from dataclasses import dataclass, field

from code_review.modules.starter.generator import Exercise
from code_review.modules.world import Review


@dataclass
class SmallReview(Review):
    exercise: Exercise = field(kw_only=True)
    answer: int | None = field(default=None, kw_only=True)
    """The line that was commented on or rewritten."""
