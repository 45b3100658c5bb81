"""Reads a child's reply. Submitted code can write any bytes to the channel, so nothing here trusts it.

A forged reply gains nothing: the expected values are never in the child.
"""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from code_review.sandbox.results import Outcome, Run, Schedule, Search
from code_review.sandbox.worker import limits, protocol

GARBLED = "it wrote to the sandbox's reply channel"
STOPS_THE_RUN = "stops the run"
NOT_RUN = Outcome((), None, ran=False)
MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-f]*")

Rendering = Annotated[str, Field(max_length=limits.VALUE_CHARACTERS)]
Values = Annotated[tuple[Rendering, ...], Field(fail_fast=True)]
CrashLine = Annotated[int, Field(ge=1, lt=2**31)] | None
Story = Annotated[str, Field(max_length=limits.STORY_CHARACTERS)]


class Loaded(BaseModel):
    kind: Literal["loaded"]
    statement_counts: list[Annotated[int, Field(ge=0, le=limits.STATEMENTS_PER_CASE)]] = Field(fail_fast=True)


class CaseDone(BaseModel):
    kind: Literal["case"]
    values: Values
    crash_line: CrashLine
    schedules: tuple[tuple[Values, CrashLine, Story], ...] = Field(default=(), max_length=2, fail_fast=True)


class Reached(BaseModel):
    kind: Literal["reached"]
    values: Values
    preemptions: int


class Covered(BaseModel):
    kind: Literal["covered"]
    preemptions: int


class Failed(BaseModel):
    kind: Literal["failed"]
    reason: Rendering = Field(min_length=1)


class Printed(BaseModel):
    kind: Literal["printed"]
    text: str


class Finished(BaseModel):
    kind: Literal["finished"]
    text: str = Field(max_length=limits.ENDING_CHARACTERS)


Message = Loaded | CaseDone | Reached | Covered | Failed | Printed | Finished
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])


def read_run(reply: bytes, case_count: int, why_stopped: Callable[[], str]) -> Run:
    """One outcome per case, keeping those that finished before anything went wrong."""
    counts: list[int] | None = None
    outcomes: list[Outcome] = []

    def stopped(failure: str, during_a_case: bool) -> Run:
        if counts and during_a_case:
            value = protocol.TIMES_OUT if failure == protocol.OUT_OF_TIME else STOPS_THE_RUN
            outcomes.append(Outcome((value,) * counts[len(outcomes)], None))
        return Run((*outcomes, *[NOT_RUN] * (case_count - len(outcomes))), failure)

    for message in _messages(reply):
        match message:
            case Loaded() if counts is None and len(message.statement_counts) == case_count:
                counts = message.statement_counts
            case CaseDone() if counts and len(message.values) == counts[len(outcomes)]:
                schedules = tuple(map(Schedule._make, message.schedules))
                outcomes.append(Outcome(message.values, message.crash_line, schedules=schedules))
            case Failed():
                return stopped(message.reason, during_a_case=False)
            case _:
                return stopped(GARBLED, during_a_case=True)
        if len(outcomes) == case_count:
            return Run(tuple(outcomes), None)
    return stopped(why_stopped(), during_a_case=True)


def read_search(reply: bytes) -> Search:
    """As far as the search got."""
    search = Search({}, set())
    for message in _messages(reply):
        match message:
            case Reached():
                search.preemptions[message.values] = message.preemptions
            case Covered():
                search.covered.add(message.preemptions)
            case _:
                break
    return search


def read_output(reply: bytes, why_stopped: Callable[[], str]) -> str:
    """What the code printed, and then its value, its traceback or why it was stopped."""
    printed = ""
    for message in _messages(reply):
        match message:
            # The child sends one character beyond the limit, to show that there was more.
            case Printed() if message.text and len(printed + message.text) <= limits.OUTPUT_CHARACTERS + 1:
                printed += message.text
            case Finished():
                ending = message.text
                break
            case _:
                ending = f"Stopped: {GARBLED}."
                break
    else:
        ending = f"Stopped: {why_stopped()}."
    if len(printed) > limits.OUTPUT_CHARACTERS:
        printed = printed[: limits.OUTPUT_CHARACTERS] + "\n[the rest of the output is cut]"
    return MEMORY_ADDRESS.sub("", "\n".join(filter(None, [printed.removesuffix("\n"), ending])))


def _messages(reply: bytes) -> Iterator[Message | None]:
    """Each whole line as a message, or None if it is not one. A kill may leave half a line at the end."""
    for line in BytesIO(reply):
        if line.endswith(b"\n"):
            try:
                yield MESSAGE.validate_json(line, strict=True)
            except ValidationError:
                yield None
