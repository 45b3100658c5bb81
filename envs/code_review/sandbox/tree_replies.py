"""Reads the replies from a scratch tree. Its code can write any of them, so none is taken as proof."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from code_review.sandbox.replies import GARBLED, Rendering
from code_review.sandbox.worker import limits

Check = tuple[str, ...]
"""Plain statements that use a package."""

NOT_REACHED = "not reached"


class Failure(BaseModel):
    kind: Literal["failed"]
    test: str
    case: str
    """The test with its parameters."""
    why: str


class Watched(BaseModel):
    kind: Literal["watched"]
    test: str
    lines: list[tuple[str, int, int]]
    """The file, the line, and how many calls deep it first ran."""
    check: Check


class _Ended(BaseModel):
    kind: Literal["ended"]
    passed: list[str] = Field(fail_fast=True)
    slow: list[str] = Field(fail_fast=True)


class _Checked(BaseModel):
    kind: Literal["checked"]
    values: list[Rendering] = Field(fail_fast=True)


_Message = Failure | Watched | _Ended | _Checked
_MESSAGE: TypeAdapter[_Message] = TypeAdapter(Annotated[_Message, Field(discriminator="kind")])


@dataclass
class SuiteRun:
    passed: set[str] = field(default_factory=set)
    failures: list[Failure] = field(default_factory=list)
    slow: set[str] = field(default_factory=set)
    watched: list[Watched] = field(default_factory=list)
    stopped: str | None = None
    """Why pytest did not come to its end."""

    @property
    def failed(self) -> set[str]:
        return {failure.test for failure in self.failures}

    @property
    def checks(self) -> dict[str, list[Check]]:
        """By test, in the order in which its cases ran."""
        found: dict[str, dict[Check, None]] = {}
        for watched in self.watched:
            if watched.check:
                found.setdefault(watched.test, {})[watched.check] = None
        return {test: list(checks)[: limits.CHECKS_PER_TEST] for test, checks in found.items()}


def read_suite(reply: bytes, why_stopped: Callable[[], str]) -> SuiteRun:
    run = SuiteRun()
    for message in _messages(reply):
        match message:
            case Failure():
                run.failures.append(message)
            case Watched():
                run.watched.append(message)
            case _Ended():
                run.passed, run.slow = set(message.passed) - run.failed, set(message.slow)
                return run
            case _:
                run.stopped = GARBLED
                return run
    run.stopped = why_stopped()
    return run


def read_checks(reply: bytes, checks: Sequence[Check], why_stopped: Callable[[], str]) -> list[list[str]]:
    """What each statement of each check gave."""
    given = [message.values for message in _messages(reply) if isinstance(message, _Checked)]
    if len(given) < len(checks):
        why_stopped()  # It raises if the cause was not the code.
        given += [[]] * len(checks)
    return [
        (values + [NOT_REACHED] * len(check))[: len(check)]
        for check, values in zip(checks, given, strict=False)
    ]


def _messages(reply: bytes) -> Iterator[_Message | None]:
    """Up to the first whole line that is no message, which is given as None."""
    try:
        yield from (_MESSAGE.validate_json(line) for line in BytesIO(reply) if line.endswith(b"\n"))
    except ValidationError:
        yield None
