"""A review in progress. Only `rules` changes it."""

from dataclasses import dataclass, field

from code_review.models import CaseResult, CodeReviewOptions, Comment
from code_review.modules.generator import PullRequest
from code_review.modules.grading import Grade
from code_review.sandbox import Sandbox, shared_sandbox


@dataclass
class Review:
    request: PullRequest
    options: CodeReviewOptions
    code: str
    sandbox: Sandbox = field(default_factory=shared_sandbox, kw_only=True)
    grade: Grade | None = None
    """Of `code`; None while it is the author's own."""
    diff_size: int = 0
    actions: list[str] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    """The kinds of action that were carried out with steps still to spare."""
    seen: set[str] = field(default_factory=set)
    """A hash of each action with the code that it was taken on."""
    repeats: int = 0
    approved: bool = False
    over: bool = False

    blamed: set[int] = field(default_factory=set)
    """Line numbers in the author's own code."""
    shown_failure: bool = False
    tested_code: str | None = None
    test_results: list[CaseResult] = field(default_factory=list)
    test_scores: tuple[float, float] = (0.0, 0.0)
    lint_scores: tuple[float, float] = (0.0, 0.0)
    """Each pair is the previous measurement and the current one."""
    lint_gain: float = 0.0
    conversation: list[Comment] = field(default_factory=list)

    tool_output: str = ""
    reply: str = ""

    @property
    def changed(self) -> bool:
        return self.grade is not None
