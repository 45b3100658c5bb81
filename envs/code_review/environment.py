"""Joins the generator, the rules, the rewards and the view into an OpenEnv environment."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from code_review.models import CodeReviewAction, CodeReviewObservation, CodeReviewOptions, CodeReviewState
from code_review.modules import author, page, rewards, rules, view
from code_review.modules.generator import generate
from code_review.modules.world import Review
from code_review.settings import CodeReviewSettings
from shipgym.core.environment import Episode, EpisodeEnvironment
from shipgym.core.seeding import Draw

_QUICK = frozenset({"inspect", "question", "skip", "done"})
# These threads only wait for other processes. Lints queue apart, so that they cannot hold up a test run.
_LINT_WAITERS = ThreadPoolExecutor(16, "lint")
_WAITERS = ThreadPoolExecutor(48, "tool")


class CodeReviewEnvironment(
    EpisodeEnvironment[CodeReviewAction, CodeReviewObservation, CodeReviewState, Review]
):
    name = "code_review"
    version = "1.0.0"
    description = "Find, prove and fix the bug in a pull request, and convince its author."
    tasks = ("easy", "medium", "hard", "harder", "hardest")
    default_task = "easy"
    action_cls = CodeReviewAction
    observation_cls = CodeReviewObservation
    state_cls = CodeReviewState
    options_cls = CodeReviewOptions
    settings_cls = CodeReviewSettings
    settings: CodeReviewSettings

    forfeit = staticmethod(rules.lose_step)
    score = staticmethod(rewards.score)
    score_sheet = staticmethod(rewards.score_sheet)
    briefing = staticmethod(view.briefing)
    update = staticmethod(view.update)

    @property
    def task_names(self) -> Sequence[str]:
        """A user's corpus may lack some levels."""
        levels = self.settings.problems.levels
        return [task for task in self.tasks if task in levels]

    def start(self, draw: Draw, options: CodeReviewOptions) -> Review:
        request = generate(draw, self.settings.problems)
        return Review(request, options, request.code)

    def apply(self, world: Review, action: CodeReviewAction) -> None:
        rules.play(world, action, self.settings.sandbox)

    async def step_async(
        self, action: CodeReviewAction, timeout_s: float | None = None, **kwargs: Any
    ) -> CodeReviewObservation:
        kind = getattr(action, "action_type", None)
        if kind in _QUICK:
            return self.step(action)
        waiters = _LINT_WAITERS if kind == "run_linter" else _WAITERS
        return await asyncio.get_running_loop().run_in_executor(waiters, self.step, action)

    def render_web(self, observation: dict[str, Any]) -> str:
        return page.board(self.world, observation)

    def web_actions(self, observation: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return page.offers(self.world)

    def observed_fields(self, episode: Episode[Review]) -> dict[str, Any]:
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

    def state_fields(self, world: Review) -> dict[str, Any]:
        return _shared_fields(world) | {"step": len(world.actions), "comments": world.conversation}


def _shared_fields(review: Review) -> dict[str, Any]:
    return {
        "pr_title": review.request.title,
        "pr_description": review.request.description,
        "code_snippet": review.code,
        "test_results": review.test_results,
    }
