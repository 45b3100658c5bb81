"""Reads Shipgym's own episode logs, which can be far larger than memory."""

import json
import math
from array import array
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NotRequired

import numpy as np
from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from shipgym.analysis.reading.source import Source
from shipgym.analysis.runs import Floats, Indices, Run, Subject, starts_of_repeats
from shipgym.errors import UsageError, explain

# The fields that a curve needs. `return` is a keyword, hence this form.
Episode = TypedDict(
    "Episode",
    {
        "format": Literal[1, 2],
        "env": str,
        "version": str,
        "task_name": str,
        "seed": int,
        "policy": str,
        "options": NotRequired[dict[str, Any] | None],
        "data": NotRequired[str | None],
        "return": NotRequired[float | None],
        "score": NotRequired[float | None],
        "reward_parts": NotRequired[dict[str, float] | None],
        "error": NotRequired[str | None],
    },
)
EPISODE = TypeAdapter(Episode)
READ_BUFFER = 1 << 20


def is_episode(record: object) -> bool:
    """Allows for a lost field, so that the error can name it."""
    fields = {"env", "version", "task_name", "policy"}
    return isinstance(record, dict) and "format" in record and len(fields - record.keys()) <= 1


def is_episode_log(path: Path) -> bool:
    with path.open("rb") as file:
        first = file.readline(READ_BUFFER).removeprefix(BOM_UTF8)
    try:
        return is_episode(json.loads(first.decode()))
    except (ValueError, RecursionError):
        return False


def read_episode_log(source: Source) -> list[Run]:
    return _runs(_episodes_of_file(source), source)


def read_episode_records(records: Iterable[tuple[str, Any]], source: Source) -> list[Run]:
    """For a log that was saved again in another layout. Each record comes with its place in the file."""
    episodes = []
    for place, record in records:
        try:
            episodes.append(EPISODE.validate_python(record))
        except ValidationError as error:
            raise _not_an_episode(source, place, error) from None
    return _runs(episodes, source)


def _episodes_of_file(source: Source) -> Iterator[Episode]:
    with source.path.open("rb", buffering=READ_BUFFER) as lines:
        for number, line in enumerate(lines, 1):
            try:
                yield _parse(line.removeprefix(BOM_UTF8))
            except ValidationError as error:
                if not line.removeprefix(BOM_UTF8).strip():
                    continue
                # A run that was killed and started again leaves its cut line in the middle.
                if "EOF while parsing" not in error.errors()[0]["msg"]:
                    raise _not_an_episode(source, f"line {number}", error) from None
                source.warn_of_cut_line(number)


def _parse(line: bytes) -> Episode:
    """Cuts out `actions` and `rewards` first: they are most of a line, and no curve needs them."""
    start, end = line.find(b',"actions":['), line.rfind(b'],"return":')
    if 0 < start < end:
        # In any other layout than our writer's, the rest is no episode, and the whole line is parsed.
        with suppress(ValidationError):
            episode = EPISODE.validate_json(line[:start] + line[end + 1 :])
            if "options" in episode and "score" in episode and "reward_parts" in episode:
                return episode
    return EPISODE.validate_json(line.rstrip())


def _not_an_episode(source: Source, place: str, error: ValidationError) -> UsageError:
    return UsageError(f"{source.path}, {place}: not an episode of format 1 or 2. {explain(error)}")


class _Tally:
    """One subject's episodes, as packed numbers."""

    def __init__(self) -> None:
        self.positions, self.values = array("d"), array("d")
        self.seeds: list[int] = []
        self.parts: dict[str, array[float]] = {}
        self.failed = self.missing = 0

    def add(self, episode: Episode, measure: Literal["return", "score"]) -> None:
        value = episode.get(measure)
        if episode.get("error"):
            self.failed += 1
        elif value is None or not math.isfinite(value):
            self.missing += 1
        else:
            self._add_parts(episode.get("reward_parts") or {})
            self.values.append(value)
            self.seeds.append(episode["seed"])
            self.positions.append(len(self.values) + self.failed + self.missing)

    def _add_parts(self, parts: dict[str, float]) -> None:
        # Parts sum to the return, so one that an episode does not list paid nothing in it.
        if parts.keys() != self.parts.keys():
            for name in parts.keys() - self.parts.keys():
                self.parts[name] = array("d", [0]) * len(self.values)
        for name, column in self.parts.items():
            column.append(parts.get(name, 0))


def _runs(episodes: Iterable[Episode], source: Source) -> list[Run]:
    measure = _measure(source)
    tallies: dict[tuple[str, ...], _Tally] = defaultdict(_Tally)
    for episode in episodes:
        given = (episode.get("options") or {}) | ({"data": data} if (data := episode.get("data")) else {})
        options = _describe(given) if given else ""
        subject = episode["task_name"], episode["env"], episode["version"], episode["policy"], options
        tallies[subject].add(episode, measure)
    return [_run(Subject(*subject), tally, measure, source) for subject, tally in tallies.items()]


def _measure(source: Source) -> Literal["return", "score"]:
    match (source.column or "return").casefold():
        case "return" | "reward":
            return "return"
        case "score":
            return "score"
    raise UsageError(f"{source.path} is an episode log, so --column is return or score, not {source.column}.")


def _describe(options: dict[str, Any]) -> str:
    """Leaves out what changes neither the problem nor its reward."""
    return " ".join(
        f"{name}={value}"
        for name, value in sorted(options.items())
        if name != "view" and (name, value) != ("split", "train")
    )


def _run(subject: Subject, tally: _Tally, measure: str, source: Source) -> Run:
    values, seeds = np.asarray(tally.values), np.array(tally.seeds, dtype=object)
    starts = starts_of_repeats(seeds)
    returns_to_first = starts[seeds[starts] == seeds[:1]][1:]
    if len(returns_to_first):
        source.warn(
            f"{source.path}: {subject.policy} on {subject.task} plays seed {seeds[0]} again at episode "
            f"{tally.positions[returns_to_first[0]]:.0f}. It is read as one run; if another begins there, "
            "give each its own file."
        )
    return Run(
        subject,
        str(source.path),
        x=np.asarray(tally.positions),
        values=values,
        measure=measure,
        seeds=seeds,
        parts={name: np.asarray(tally.parts[name]) for name in sorted(tally.parts)},
        zero_variance=_zero_variance(values, starts),
        failed=tally.failed,
        missing=tally.missing,
    )


def _zero_variance(values: Floats, starts: Indices) -> Floats | None:
    """1 for each group whose rewards are all equal, else 0. None if the run was not played in groups."""
    is_group = np.diff(starts, append=len(values)) > 1
    if len(starts) < 2 or is_group.mean() < 0.5:
        return None
    all_equal = np.maximum.reduceat(values, starts) == np.minimum.reduceat(values, starts)
    return np.asarray(all_equal[is_group], dtype=np.float64)
