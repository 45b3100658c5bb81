"""Joins the generator, the rules, the rewards and the view into a task."""

from typing import Any, TypeVar

from code_review.models import CodeReviewAction, CodeReviewOptions
from code_review.modules import author, debrief, page, rewards, rules, view
from code_review.modules.generator import generate
from code_review.modules.world import Review
from code_review.settings import CodeReviewSettings
from shipgym.core.seeding import Draw
from shipgym.core.task import AuditLimits, Episode, Task

ReviewT = TypeVar("ReviewT", bound=Review)


class ReviewTask(Task[ReviewT]):
    """What is the same in every task that is played on a `Review`."""

    forfeit = staticmethod(rules.lose_step)

    def observed_fields(self, episode: Episode[ReviewT]) -> dict[str, Any]:
        review = episode.world
        opinion, threshold = author.opinion(review), author.THRESHOLDS[review.request.author]
        fields = {
            "step": len(review.actions),
            "max_steps": review.options.max_steps,
            "progress_ratio": round(len(review.actions) / review.options.max_steps, 4),
            "previous_test_score": review.test_scores[0],
            "current_test_score": review.test_scores[1],
            "previous_lint_score": review.lint_scores[0],
            "current_lint_score": review.lint_scores[1],
            "author_personality": review.request.author,
            "author_confidence": opinion.confidence,
            "author_threshold": threshold,
            "author_accepts": opinion.accepts,
            "negotiation_score": round(min(1.0, opinion.confidence / threshold), 4),
            "tests_run": "run_tests" in review.actions,
            "linter_run": "run_linter" in review.actions,
            "docs_queried": "query_docs" in review.actions,
            "last_action_type": review.actions[-1] if review.actions else "none",
            "action_history": review.actions[-5:],
            "comments_count": len(review.conversation),
        }
        if episode.options.view == "text":
            return fields
        said = {"last_tool_output": review.tool_output, "author_response": review.reply}
        return fields | _shared_fields(review) | said | {"bug_description": review.request.report}

    def state_fields(self, world: ReviewT) -> dict[str, Any]:
        return _shared_fields(world) | {"step": len(world.actions), "comments": world.conversation}


class ModuleReview(ReviewTask[Review]):
    action_cls = CodeReviewAction
    max_steps = CodeReviewOptions().max_steps
    # On hard problems the visible tests often pass, which leaves the expert's search nothing to go on.
    audit = AuditLimits(expert_lead=0.03)

    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)
    tags = staticmethod(debrief.tags)
    debrief = staticmethod(debrief.debrief)
    board = staticmethod(page.draw)

    def __init__(self, name: str, description: str) -> None:
        self.name, self.description = name, description

    def start(self, draw: Draw, options: CodeReviewOptions, settings: CodeReviewSettings) -> Review:
        request = generate(draw, settings.problems)
        return Review(request, options, request.code, sandbox=settings.sandbox)

    def apply(self, world: Review, action: CodeReviewAction) -> None:
        rules.play(world, action, world.sandbox)

    def step_limit(self, options: CodeReviewOptions) -> int:
        return options.max_steps

    def concluded(self, world: Review) -> bool:
        return world.actions[-1] == "done"

    def data(self, settings: CodeReviewSettings) -> str | None:
        return settings.problems.digest if settings.corpus else None

    def offers(self, world: Review, seen: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return page.offers(world)


def _shared_fields(review: Review) -> dict[str, Any]:
    return {
        "pr_title": review.request.title,
        "pr_description": review.request.description,
        "code_snippet": review.code,
        "test_results": review.test_results,
    }
