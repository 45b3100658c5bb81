"""What the agent sends and sees."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from pydantic import BaseModel, Field, model_validator
from pydantic_core import PydanticCustomError

from shipgym.core.models import EpisodeAction, EpisodeObservation, EpisodeState, ResetOptions, Verb

Personality = Literal["junior", "collaborative", "defensive"]

MAX_CODE = 100_000
MAX_TEXT = 20_000


class CodeReviewAction(EpisodeAction):
    """One step of a review."""

    verbs: ClassVar[Mapping[str, Verb]] = {
        "inspect": Verb("show the current code with line numbers."),
        "run_tests": Verb("run the visible tests on the current code.", slow=True),
        "run_linter": Verb("run pylint on the current code.", slow=True),
        "execute": Verb("run the module and then your code, and show the output.", (), ("code",), slow=True),
        "query_docs": Verb("search Python's and pylint's documentation.", ("query_topic",), slow=True),
        "question": Verb("ask the author what the code is meant to do.", ("question",)),
        "comment": Verb(
            "tell the author what is wrong: the faulty line, and a call that goes wrong, such as f(1, []).",
            ("comment_text",),
            ("line", "failing_input"),
            slow=True,
        ),
        "fix": Verb(
            "replace the one occurrence of search with replace, or the whole module with fix_code.",
            (),
            ("search", "replace", "fix_code"),
            slow=True,
            may_be_empty=("replace",),
        ),
        "skip": Verb("do nothing."),
        "done": Verb("end the review. If the code is unchanged, this approves it."),
    }

    action_type: Literal[
        "inspect",
        "run_tests",
        "run_linter",
        "execute",
        "query_docs",
        "question",
        "comment",
        "fix",
        "skip",
        "done",
    ] = Field(description="What to do.")
    code: str | None = Field(default=None, max_length=MAX_CODE, description="Python to run after the module.")
    query_topic: str | None = Field(default=None, max_length=MAX_TEXT, description="What to look up.")
    question: str | None = Field(default=None, max_length=MAX_TEXT, description="A question for the author.")
    comment_text: str | None = Field(
        default=None, max_length=MAX_TEXT, description="A comment for the author."
    )
    line: int | None = Field(default=None, ge=1, description="The faulty line's number in the current code.")
    failing_input: str | None = Field(
        default=None,
        max_length=MAX_TEXT,
        description="Calls of the module, with literal arguments, that go wrong.",
    )
    search: str | None = Field(
        default=None, max_length=MAX_CODE, description="Text that occurs once in the code."
    )
    replace: str | None = Field(
        default=None, max_length=MAX_CODE, description="The text to put in its place."
    )
    fix_code: str | None = Field(default=None, max_length=MAX_CODE, description="The whole corrected module.")

    @model_validator(mode="after")
    def _require_one_kind_of_fix(self) -> Self:
        if self.action_type == "fix" and bool(self.fix_code) == (
            bool(self.search) and self.replace is not None
        ):
            raise PydanticCustomError("missing", "fix needs either fix_code, or both search and replace")
        return self


class CodeReviewOptions(ResetOptions):
    max_steps: int = Field(default=10, ge=1, le=200, description="The steps after which the review ends.")
    step_penalty: float = Field(default=0.01, ge=0, le=1, description="The cost of a step, up to a total.")
    reward_profile: Literal["full", "core"] = Field(default="full", description="Which rubrics are paid.")
    delta_weight: float = Field(
        default=0.3, ge=0, le=0.7, description="The share of the score that is paid as tests are repaired."
    )
    tool_usage_bonus: float = Field(
        default=0.05, ge=0, le=1, description="For using the tests and the linter."
    )
    diversity_bonus: float = Field(default=0.03, ge=0, le=1, description="For using different actions.")


class CaseResult(BaseModel):
    input: str = Field(description="The test's statements, one a line.")
    expected: list[str] = Field(description="What each statement should give.")
    actual: list[str] = Field(description="What each gave; empty if the test could not run.")
    passed: bool = Field(description="Whether the two are the same.")


class Comment(BaseModel):
    speaker: Literal["reviewer", "author"] = Field(description="Who wrote it.")
    text: str = Field(description="What they wrote.")


class _Review(BaseModel):
    pr_title: str = Field(default="", description="The pull request's title.")
    pr_description: str = Field(default="", description="What the code should do.")
    code_snippet: str = Field(default="", description="The module as it now stands.")
    test_results: list[CaseResult] = Field(default_factory=list, description="The latest run of the tests.")
    step: int = Field(default=0, description="Steps taken so far.")


class CodeReviewObservation(EpisodeObservation, _Review):
    """The review after a step."""

    bug_description: str = Field(default="", description="A user's report, which may be mistaken, or empty.")
    last_tool_output: str = Field(default="", description="What this step's tool printed.")
    author_response: str = Field(default="", description="What the author said in this step.")
    current_test_score: float = Field(default=0.0, description="The share of visible tests that last passed.")
    previous_test_score: float = Field(default=0.0, description="The same, one measurement earlier.")
    current_lint_score: float = Field(default=0.0, description="1 / (1 + findings) at the last lint.")
    previous_lint_score: float = Field(default=0.0, description="The same, one measurement earlier.")
    author_personality: Personality = Field(default="collaborative", description="The kind of author.")
    author_confidence: float = Field(default=0.0, description="The weight of the evidence so far, 0 to 1.")
    author_threshold: float = Field(default=0.0, description="The confidence that the author needs.")
    author_accepts: bool = Field(default=False, description="Whether the author would merge your change now.")
    negotiation_score: float = Field(default=0.0, description="Confidence over the threshold, at most 1.")
    max_steps: int = Field(default=0, description="The steps after which the review ends.")
    progress_ratio: float = Field(default=0.0, description="step / max_steps.")
    tests_run: bool = Field(default=False, description="Whether run_tests has been used.")
    linter_run: bool = Field(default=False, description="Whether run_linter has been used.")
    docs_queried: bool = Field(default=False, description="Whether query_docs has been used.")
    last_action_type: str = Field(default="none", description="The latest action's type.")
    action_history: list[str] = Field(default_factory=list, description="The last five actions' types.")
    comments_count: int = Field(default=0, description="Messages in the conversation.")


class CodeReviewState(EpisodeState, _Review):
    """The review so far, with nothing of the hidden tests or the bug."""

    comments: list[Comment] = Field(default_factory=list, description="The conversation.")
