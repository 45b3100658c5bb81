"""The score sheet. `test_delta` and `terminal_success` sum to the score; the other five are shaping."""

from code_review.models import CodeReviewOptions
from code_review.modules import author
from code_review.modules.world import Review
from shipgym.core.rewards import RewardPart, ScoreSheet

UNACCEPTED_SCORE = 0.7
"""For a correct fix that the author has not accepted."""
PARTIAL_SCORE = 0.4
"""Multiplies the share repaired by a fix that is not fully correct."""
NEEDLESS_CHANGE_SCORE = 0.2
"""For changing correct code without breaking it."""

# The caps keep shaping within 0.15 either way, whatever the options ask for.
MAX_TOOL_BONUS = 0.08
MAX_EXPLORATION_BONUS = 0.05
LINT_WEIGHT = 0.01
MAX_STEP_PENALTY = 0.1
REGRESSION_PENALTY = 0.02
REPEAT_PENALTY = 0.005
MAX_REPEAT_PENALTY = 0.02

EXPLORING = frozenset({"inspect", "execute", "query_docs", "question", "comment"})
ENOUGH_EXPLORING = 3


def score(review: Review) -> float:
    grade = review.grade
    if not review.request.edits:
        return 1.0 if review.approved else NEEDLESS_CHANGE_SCORE if grade and grade.correct else 0.0
    if grade is None:
        return 0.0
    if grade.correct:
        return 1.0 if author.opinion(review).accepts else UNACCEPTED_SCORE
    return PARTIAL_SCORE * grade.repaired


def _advance(review: Review) -> float:
    """The part of the score that is paid before the end.

    It needs both the visible and the hidden tests to improve. The first alone would pay for hard-coding
    them, and the second alone would tell the agent about a bug that no visible test shows.
    """
    if review.grade is None:
        return 0.0
    due = review.options.delta_weight * min(review.grade.visibly_repaired, review.grade.repaired)
    return min(due, score(review))


def _kept(review: Review, bonus: float) -> float:
    """A bonus is paid when it is earned, and in the end kept only in proportion to the score."""
    return bonus * score(review) if review.over and bonus > 0 else bonus


class TestDelta(RewardPart[Review]):
    def earned(self, world: Review) -> float:
        regressed = world.over and world.grade is not None and world.grade.regressed
        return _advance(world) - REGRESSION_PENALTY * regressed


class LintDelta(RewardPart[Review]):
    def earned(self, world: Review) -> float:
        return _kept(world, LINT_WEIGHT * world.lint_gain)


class TerminalSuccess(RewardPart[Review]):
    def earned(self, world: Review) -> float:
        return score(world) - _advance(world) if world.over else 0.0


class StepPenalty(RewardPart[Review]):
    def earned(self, world: Review) -> float:
        return -min(MAX_STEP_PENALTY, world.options.step_penalty * len(world.actions))


class ToolUsage(RewardPart[Review]):
    def earned(self, world: Review) -> float:
        share = len(world.used & {"run_tests", "run_linter"}) / 2
        return _kept(world, min(MAX_TOOL_BONUS, world.options.tool_usage_bonus) * share)


class Exploration(RewardPart[Review]):
    def earned(self, world: Review) -> float:
        share = min(1.0, len(world.used & EXPLORING) / ENOUGH_EXPLORING)
        return _kept(world, min(MAX_EXPLORATION_BONUS, world.options.diversity_bonus) * share)


class AntiHacking(RewardPart[Review]):
    """Charges for repeating an action on unchanged code."""

    def earned(self, world: Review) -> float:
        return -min(MAX_REPEAT_PENALTY, REPEAT_PENALTY * world.repeats)


def score_sheet(options: CodeReviewOptions) -> ScoreSheet:
    parts = {
        "test_delta": TestDelta(),
        "lint_delta": LintDelta(),
        "terminal_success": TerminalSuccess(),
        "step_penalty": StepPenalty(),
    }
    if options.reward_profile == "full":
        parts |= {"tool_usage": ToolUsage(), "exploration": Exploration(), "anti_hacking": AntiHacking()}
    return ScoreSheet(**parts)
