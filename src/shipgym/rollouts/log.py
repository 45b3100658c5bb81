"""The episode log: one JSON line per episode."""

import json
import mmap
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from shipgym.errors import UsageError, explain

FORMAT: Literal[2] = 2


class Sampling(BaseModel, frozen=True):
    """How a model was asked."""

    mode: Literal["tools", "json"] = "tools"
    temperature: float | None = None
    max_tokens: int | None = None
    history: int | None = None


class EpisodeRecord(BaseModel):
    model_config = ConfigDict(populate_by_name=True, allow_inf_nan=False)

    format: Literal[1, 2] = FORMAT
    env: str
    version: str
    """The task's. In format 1 it was the environment's, which all its tasks shared."""
    task_name: str
    seed: int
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
    refused: int = 0
    tokens: int | None = None
    error: str | None = None
    """Why the episode failed. A failed episode has no return and no score."""

    @property
    def reset_options(self) -> dict[str, Any]:
        return self.options | {"seed": self.seed, "task_name": self.task_name}

    @property
    def key(self) -> str:
        """Equal for two plays of the same episode."""
        played = self.model_dump(
            include={"env", "version", "task_name", "seed", "options", "policy", "sampling", "data"}
        )
        return json.dumps(played, sort_keys=True)

    def to_line(self) -> str:
        absent = {name for name, value in self if value is None}
        return self.model_dump_json(by_alias=True, exclude=absent) + "\n"


class LogWriter:
    """Appends whole lines, so that a run which is stopped leaves every finished episode readable."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("a+b", buffering=0)
        if self._file.seek(0, os.SEEK_END):
            with mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                start = content.rfind(b"\n") + 1
                unended = content[start:].decode(errors="replace")
            if _is_cut(unended):
                self._file.truncate(start)
            elif unended:
                self._file.write(b"\n")

    def append(self, record: EpisodeRecord) -> None:
        line, end = record.to_line().encode(), self._file.seek(0, os.SEEK_END)
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            self._file.truncate(end)
            raise OSError(error.errno, error.strerror, self._file.name) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()


def read_log(path: Path) -> Iterator[tuple[int, EpisodeRecord]]:
    """Each episode with its line number."""
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip() and not _is_cut(line):
                    yield number, EpisodeRecord.model_validate_json(line)
    except ValidationError as error:
        raise UsageError(
            f"{path}, line {number}: not an episode of format 1 or 2. {explain(error)}"
        ) from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text; save it as UTF-8.") from None


def finished_episodes(path: Path) -> dict[str, EpisodeRecord]:
    """What a resumed run need not play again, by key."""
    records = (record for _, record in read_log(path)) if path.is_file() else ()
    return {record.key: record for record in records if record.error is None}


def _is_cut(line: str) -> bool:
    """Whether this is the start of one of our lines, from a writer that was killed."""
    opening = '{"format":'
    if not line or line.endswith("\n") or not opening.startswith(line[: len(opening)]):
        return False
    try:
        json.loads(line)
    except ValueError:
        return True
    return False
