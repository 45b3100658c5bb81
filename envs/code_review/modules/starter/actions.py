"""The starter's verbs. Each level has an action of its own."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import Field

from code_review.models import MAX_CODE, CodeReviewAction
from shipgym.core.actions import PlainAction, Verb

_TEST = {"run_tests": CodeReviewAction.verbs["run_tests"]}
_COMMENT = {"comment": Verb("name the faulty line, and end.", ("line_number",))}
_FIX = {"fix": Verb("replace one numbered line, and end.", ("line_number", "replace"), slow=True)}
_APPROVE = {"done": Verb("approve the code as it is, and end.")}


class _OnALine(PlainAction):
    # Not `line`, which is the method that writes an action as one.
    line_number: int | None = Field(default=None, ge=1, description="One of the numbered lines.")


class Point(_OnALine):
    verbs: ClassVar[Mapping[str, Verb]] = _COMMENT
    how_to_reply: ClassVar[str] = "Reply with the line's number."

    action_type: Literal["comment"] = Field(description="What to do.")


class Investigate(_OnALine):
    verbs: ClassVar[Mapping[str, Verb]] = _TEST | _COMMENT
    how_to_reply: ClassVar[str] = "Reply with run_tests, or comment NUMBER."

    action_type: Literal["run_tests", "comment"] = Field(description="What to do.")


class _Rewriting(_OnALine):
    verbatim: ClassVar[tuple[str, ...]] = ("replace",)

    replace: str | None = Field(default=None, max_length=MAX_CODE, description="The line's new text.")


class Mend(_Rewriting):
    verbs: ClassVar[Mapping[str, Verb]] = _TEST | _FIX
    how_to_reply: ClassVar[str] = "Reply with run_tests, or fix NUMBER NEW_LINE."

    action_type: Literal["run_tests", "fix"] = Field(description="What to do.")


class Judge(_Rewriting):
    verbs: ClassVar[Mapping[str, Verb]] = _TEST | _FIX | _APPROVE
    how_to_reply: ClassVar[str] = "Reply with run_tests, fix NUMBER NEW_LINE, or done to approve."

    action_type: Literal["run_tests", "fix", "done"] = Field(description="What to do.")
