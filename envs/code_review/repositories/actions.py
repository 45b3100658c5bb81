"""The verbs of a review of a repository."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import Field

from code_review.models import MAX_CODE, MAX_TEXT
from shipgym.core.actions import EpisodeAction, Verb

MAX_PATH = 500

_WORKING = {
    "list_files": Verb("list the files, or those under a folder.", (), ("path",)),
    "find": Verb("show the lines that hold this text, in any case.", ("search",), ("path",)),
    "read": Verb("show a file with line numbers, from its start or from a line.", ("path",), ("line",)),
    "run_tests": Verb(
        "run the tests, or one file, class or test, as in tests/test_a.py::test_b.", (), ("path",), slow=True
    ),
    "execute": Verb(
        "run Python that may import the package. What it writes is not kept.", ("code",), slow=True
    ),
    "edit": Verb("replace the one occurrence of search in a file.", ("path", "search", "replace")),
    "write": Verb("write a whole file, such as a new test_*.py.", ("path", "code")),
}


class _RepositoryAction(EpisodeAction):
    path: str | None = Field(default=None, max_length=MAX_PATH, description="From the repository's root.")
    line: int | None = Field(default=None, ge=1, description="A line's number, as the file now stands.")
    code: str | None = Field(
        default=None, max_length=MAX_CODE, description="Python to run, or a file's text."
    )
    search: str | None = Field(default=None, max_length=MAX_CODE, description="Plain text, not a pattern.")
    replace: str | None = Field(
        default=None, max_length=MAX_CODE, description="The text to put in its place."
    )


class RepairAction(_RepositoryAction):
    """One step of fixing a reported bug."""

    verbs: ClassVar[Mapping[str, Verb]] = _WORKING | {"done": Verb("hand in your changes.", slow=True)}

    action_type: Literal["list_files", "find", "read", "run_tests", "execute", "edit", "write", "done"] = (
        Field(description="What to do.")
    )


class PullRequestAction(_RepositoryAction):
    """One step of reviewing a pull request."""

    verbs: ClassVar[Mapping[str, Verb]] = _WORKING | {
        "diff": Verb(
            "show the request's changes to a file, from their start or from a line.", ("path",), ("line",)
        ),
        "comment": Verb("say that this line has a mistake.", ("path", "line", "comment_text")),
        "approve": Verb("end the review: the request is right as it is."),
        "done": Verb("end the review with your comments and changes.", slow=True),
    }

    action_type: Literal[
        "list_files",
        "find",
        "read",
        "run_tests",
        "execute",
        "edit",
        "write",
        "diff",
        "comment",
        "approve",
        "done",
    ] = Field(description="What to do.")
    comment_text: str | None = Field(default=None, max_length=MAX_TEXT, description="What is wrong with it.")
