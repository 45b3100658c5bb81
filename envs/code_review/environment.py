"""The OpenEnv environment that serves the tasks."""

from collections.abc import Sequence
from typing import Any

from code_review.models import CodeReviewAction, CodeReviewObservation, CodeReviewOptions, CodeReviewState
from code_review.settings import CodeReviewSettings
from code_review.tasks import TASKS
from shipgym.core.environment import EpisodeEnvironment


class CodeReviewEnvironment(
    EpisodeEnvironment[CodeReviewAction, CodeReviewObservation, CodeReviewState, Any]
):
    name = "code_review"
    version = "1.0.0"
    description = "Find, prove and fix the bug in a pull request, and convince its author."
    catalogue = TASKS
    tasks = ("easy", "medium", "hard", "harder", "hardest")
    # A threaded bug shows in the visible tests and has few repairs. One of `hard` may show nowhere.
    ladder = ("starter", "easy", "medium", "harder", "hardest", "hard", "pull_request", "escaped_bug")
    default_task = "easy"
    action_cls = CodeReviewAction
    observation_cls = CodeReviewObservation
    state_cls = CodeReviewState
    options_cls = CodeReviewOptions
    settings_cls = CodeReviewSettings
    settings: CodeReviewSettings

    @property
    def task_names(self) -> Sequence[str]:
        """A user's corpus may lack some levels."""
        levels = self.settings.problems.levels
        return [task for task in self.tasks if task in levels]
