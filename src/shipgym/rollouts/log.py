"""The episode log: one JSON line per episode."""

import json
import mmap
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json

from shipgym.errors import UsageError, explain
from shipgym.terminal import remarks

if sys.platform != "win32":
    import fcntl

FORMAT: Literal[2] = 2
OPENING = b'{"format":'
BLANK = b" \t\r\n\0"  # After a power cut, a file can end in zeros.


class Sampling(BaseModel, frozen=True):
    """How a model was asked."""

    mode: Literal["tools", "json"] = "tools"
    temperature: float | None = None
    max_tokens: int | None = None
    history: int | None = None
    no_system: bool | None = None
    extra: dict[str, Any] | None = None
    """Further fields of each request."""


class EpisodeRecord(BaseModel):
    model_config = ConfigDict(populate_by_name=True, allow_inf_nan=False)

    format: Literal[1, 2] = FORMAT
    env: str
    version: str
    """The task's. In format 1 it was the environment's, which all its tasks shared."""
    task_name: str
    seed: int
    sample: int | None = None
    """Tells further plays of one seed apart, from 1 up."""
    options: dict[str, Any] = Field(default_factory=dict)
    policy: str
    sampling: Sampling | None = None
    data: str | None = None
    """A digest of the user's scenario or corpus. Format 1 does not say whether there was one."""
    python: str | None = None
    actions: list[dict[str, Any]] = Field(default_factory=list)
    replies: list[dict[str, Any]] | None = None
    """A model's messages, as it wrote them."""
    rewards: list[float] = Field(default_factory=list)
    total: float | None = Field(default=None, alias="return")
    score: float | None = None
    reward_parts: dict[str, float] = Field(default_factory=dict)
    """Each part, summed over the episode."""
    truncated: bool | None = None
    tags: dict[str, str] | None = None
    lost: dict[str, float] | None = None
    """Where the score went, from the debrief."""
    refused: int = 0
    mishaps: dict[str, int] | None = None
    """For a model, any replies `cut_off` or `filtered`, `dropped_calls`, and running `out_of_context`."""
    tokens: int | None = None
    error: str | None = None
    """Why the episode failed. A failed episode has no return and no score."""
    hopeless: bool = Field(default=False, exclude=True)
    """Whether every other episode would fail too. This is for the run, and is not logged."""

    @property
    def reset_options(self) -> dict[str, Any]:
        return self.options | {"seed": self.seed, "task_name": self.task_name}

    @property
    def key(self) -> str:
        """Equal for two plays of the same episode."""
        played = self.model_dump(
            include={"env", "version", "task_name", "seed", "options", "policy", "sampling", "data", "sample"}
        )
        return json.dumps(played, sort_keys=True)

    def to_line(self) -> str:
        absent = {name for name, value in self if value is None}
        return self.model_dump_json(by_alias=True, exclude=absent) + "\n"


class LogWriter:
    """Appends whole lines, so that a run which is stopped leaves every finished episode readable.

    It holds the log alone: two runs on one would each play, and log, every episode.
    """

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("a+b", buffering=0)
        self._tidied = False
        try:
            if sys.platform != "win32":
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._file.close()
            raise UsageError(
                f"Another run is writing {path}. Wait for it, or choose another --out."
            ) from None
        except OSError:
            remarks.print(f"Warning: {path} cannot be locked here, so give it to one run at a time.")

    def append(self, record: EpisodeRecord) -> None:
        if not self._tidied and self._file.seek(0, os.SEEK_END):
            self._end_with_a_whole_line()
        self._tidied = True
        line, end = record.to_line().encode(), self._file.seek(0, os.SEEK_END)
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            self._file.truncate(end)
            raise OSError(error.errno, error.strerror, self._file.name) from None

    def _end_with_a_whole_line(self) -> None:
        with mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            end = len(content)
            while end and content[end - 1] in BLANK:
                end -= 1
            start = content.rfind(b"\n", 0, end) + 1
            last, is_ended = content[start:end], content[-1:] == b"\n"
        if _is_cut(last):
            self._file.truncate(start)
        elif not is_ended:
            self._file.write(b"\n")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()


def read_log(path: Path) -> Iterator[tuple[int, EpisodeRecord]]:
    """Each episode with its line number."""
    with path.open("rb") as lines:
        for number, raw in enumerate(lines, 1):
            if not (line := raw.removeprefix(BOM_UTF8).strip(BLANK)):
                continue
            try:
                yield number, EpisodeRecord.model_validate_json(line)
            except ValidationError as error:
                if not _is_cut(line):
                    cause = "It is not UTF-8 text; save it as UTF-8." if b"\0" in line else explain(error)
                    raise UsageError(
                        f"{path}, line {number}: not an episode of format 1 or 2. {cause}"
                    ) from None
                remarks.print(f"Warning: {path}, line {number} is cut off, and was skipped.")


def is_log(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(BOM_UTF8 + OPENING)).removeprefix(BOM_UTF8).startswith(OPENING)


def finished_episodes(path: Path) -> dict[str, EpisodeRecord]:
    """What a resumed run need not play again, by key."""
    records = (record for _, record in read_log(path)) if path.is_file() else ()
    return {record.key: record for record in records if record.error is None}


def _is_cut(line: bytes) -> bool:
    """Whether this is the start of one of our lines, from a writer that was killed."""
    try:
        from_json(line)
    except ValueError as error:
        return bool(line) and OPENING.startswith(line[: len(OPENING)]) and "EOF while parsing" in str(error)
    return False
