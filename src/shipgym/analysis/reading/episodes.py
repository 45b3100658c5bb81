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
from shipgym.analysis.runs import Run, Subject, starts_of_repeats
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
        "sample": NotRequired[int | None],
        "options": NotRequired[dict[str, Any] | None],
        "sampling": NotRequired[dict[str, Any] | None],
        "data": NotRequired[str | None],
        "return": NotRequired[float | None],
        "score": NotRequired[float | None],
        "reward_parts": NotRequired[dict[str, float] | None],
        "error": NotRequired[str | None],
    },
)
EPISODE = TypeAdapter(Episode)
Measure = Literal["return", "score"]
MEASURES: dict[str, Measure] = {"return": "return", "reward": "return", "score": "score"}
READ_BUFFER = 1 << 20


def is_episode(record: object) -> bool:
    """Allows for a lost field, so that the error can name it."""
    fields = {"env", "version", "task_name", "policy"}
    return isinstance(record, dict) and "format" in record and len(fields - record.keys()) <= 1


def is_episode_log(path: Path) -> bool:
    with path.open("rb") as file:
        first = file.readline(READ_BUFFER).removeprefix(BOM_UTF8)
    with suppress(ValueError, RecursionError):
        return is_episode(json.loads(first.decode()))
    return first.startswith(b'{"format":') and b',"env":' in first


def read_episode_log(source: Source) -> list[Run]:
    with source.path.open("rb", buffering=READ_BUFFER) as lines:
        return read_episode_records(enumerate(lines, 1), source)


def read_episode_records(records: Iterable[tuple[int, Any]], source: Source, unit: str = "line") -> list[Run]:
    """Each record is a line's bytes or a parsed value, and comes with its number."""
    if not (measure := MEASURES.get((source.column or "return").casefold())):
        raise UsageError(f"{source.path} is an episode log, so --column is return or score.")
    tallies: dict[Subject, _Tally] = defaultdict(_Tally)
    seen: dict[object, _Tally] = {}  # Describing each line's subject afresh would be slow.
    for number, record in records:
        try:
            each = _parse(record) if isinstance(record, bytes) else EPISODE.validate_python(record)
        except ValidationError as error:
            if not _is_cut(record, error.errors()[0]["msg"]):
                place = f"{source.path}, {unit} {number}"
                raise UsageError(f"{place}: not an episode of format 1 or 2. {explain(error)}") from None
            if record.strip():
                source.warn_of_cut_line(number)
            continue
        names = each["task_name"], each["env"], each["version"], each["policy"]
        settings = each.get("options") or {}, each.get("data"), each.get("sampling") or {}
        if (tally := seen.get(key := (names, any(settings) and repr(settings)))) is None:
            tally = seen[key] = tallies[Subject(*names, *_described(*settings))]
        tally.add(each, measure)
    return [tally.run(subject, measure, source) for subject, tally in tallies.items()]


def _is_cut(line: bytes, cause: str) -> bool:
    """A killed run leaves a line that ends early, or that runs into the first line of the next run."""
    return "EOF while parsing" in cause or ("Invalid JSON" in cause and b'{"format":' in line[1:])


def _parse(line: bytes) -> Episode:
    """Cuts out `actions` and `rewards` first: they are most of a line, and no curve needs them."""
    start, end = line.find(b',"actions":['), line.rfind(b'],"return":')
    # In any other layout than our writer's, or if a second episode begins, the whole line is parsed.
    if 0 < start < end and line.find(b',"version', start, end) < 0:
        with suppress(ValidationError):
            episode = EPISODE.validate_json(line[:start] + line[end + 1 :])
            if "options" in episode and "score" in episode and "reward_parts" in episode:
                return episode
    return EPISODE.validate_json(line.removeprefix(BOM_UTF8).rstrip())


def _described(options: dict[str, Any], data: str | None, sampling: dict[str, Any]) -> tuple[str, str]:
    """The options, without those that change neither the problem nor its reward, and the sampling."""
    given = sorted((options | ({"data": data} if data else {})).items())
    words = [f"{name}={value}" for name, value in given if name != "view"]
    return " ".join(word for word in words if word != "split=train"), " ".join(_settings(sampling))


def _settings(settings: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in sorted(settings.items()):
        if isinstance(value, dict):
            yield from _settings(value, f"{prefix}{name}.")
        elif value not in (None, "", []):
            yield f"{prefix}{name}={value}"


class _Tally:
    """One subject's episodes, as packed numbers. One that has no value has NaN."""

    def __init__(self) -> None:
        self.values, self.seeds, self.samples = array("d"), list[int](), list[int]()
        self.parts: dict[str, array[float]] = {}
        self.failures: dict[object, int] = {}
        self.retried: list[int] = []

    def add(self, episode: Episode, measure: Measure) -> None:
        value, failed, sample = episode.get(measure), episode.get("error"), episode.get("sample") or 0
        if failed or self.failures:
            identity = episode["seed"], sample, str((episode.get("options") or {}).get("view"))
            if identity in self.failures:
                self.retried.append(self.failures.pop(identity))
            if failed:
                self.failures[identity] = len(self.values)
        # Parts sum to the return, so one that an episode does not list paid nothing in it.
        parts = episode.get("reward_parts") or {}
        if parts.keys() != self.parts.keys() and not failed:
            self.parts |= {name: array("d", [0]) * len(self.values) for name in parts - self.parts.keys()}
        for name, column in self.parts.items():
            column.append(parts.get(name, 0))
        self.values.append(math.nan if failed or value is None else value)
        self.seeds.append(episode["seed"])
        self.samples.append(sample)

    def run(self, subject: Subject, measure: str, source: Source) -> Run:
        known = np.flatnonzero(np.isfinite(self.values))
        values, samples = np.asarray(self.values)[known], np.array(self.samples)[known]
        seeds = np.array(self.seeds, dtype=object)[known]
        starts = starts_of_repeats(seeds)
        is_group = np.diff(starts, append=len(values)) > 1
        in_groups = bool(len(starts) and is_group.mean() >= 0.5)
        # A group without sample numbers plays its seed again on purpose, not to make up for a failure.
        retried = [] if in_groups and not any(self.samples) else sorted(self.retried)
        x, failed = known + 1.0 - np.searchsorted(retried, known), len(self.failures) + len(self.retried)
        if len(again := starts[(seeds[starts] == seeds[:1]) & (samples[starts] == samples[:1])][1:]):
            source.warn(
                f"{source.path}: {subject.policy} on {subject.task} plays seed {seeds[0]} again at episode "
                f"{x[again[0]]:.0f}. It is read as one run; if another begins there, give each its own file."
            )
        all_equal = np.maximum.reduceat(values, starts) == np.minimum.reduceat(values, starts)
        return Run(
            subject,
            str(source.path),
            x,
            values,
            measure=measure,
            seeds=seeds,
            parts={name: np.asarray(self.parts[name])[known] for name in sorted(self.parts)},
            zero_variance=all_equal[is_group].astype(np.float64) if in_groups and len(starts) > 1 else None,
            file=source.path,
            failed=failed - len(retried),
            missing=len(self.values) - len(values) - failed,
        )
