"""Reads reward logs of every supported kind into runs."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from shipgym.analysis.reading.delimited import read_delimited
from shipgym.analysis.reading.discovery import find_logs, name_from_path
from shipgym.analysis.reading.documents import read_json
from shipgym.analysis.reading.episodes import is_episode_log, read_episode_log
from shipgym.analysis.reading.source import BrokenJson, DecimalMark, NoRewards, Source
from shipgym.analysis.runs import Run, Warn
from shipgym.errors import UsageError


def read_logs(
    paths: Iterable[Path | str],
    column: str | None = None,
    decimal: DecimalMark | None = None,
    warn: Warn = warnings.warn,
) -> list[Run]:
    """The runs in these files and folders. A file in a folder is skipped if it holds no rewards."""
    given = [Path(path) for path in paths]
    runs, skipped = [], []
    for newest_first in find_logs(given):
        try:
            runs += _read_newest([Source(path, column, decimal, warn) for path in newest_first])
        except (BrokenJson, NoRewards) as error:
            if newest_first[0] in given:
                raise
            skipped.append(str(error))
    if not runs:
        raise UsageError(" ".join([f"No reward log in {', '.join(map(str, given))}.", *skipped[:1]]))
    for cause in skipped:
        warn(f"Skipped a file. {cause}")
    for run in runs:
        if run.failed or run.missing:
            warn(
                f"{run.source}, {run.subject.task}: left out {run.failed} failed and {run.missing} missing "
                f"of {run.failed + run.missing + len(run.values)} values."
            )
    return runs


def _read_newest(checkpoints: Sequence[Source]) -> list[Run]:
    *newer, oldest = checkpoints
    for source in newer:
        try:
            return _read_file(source)
        except (BrokenJson, NoRewards):
            source.warn(f"{source.path} is cut off or holds no rewards, so the checkpoint before it is used.")
    return _read_file(oldest)


def _read_file(source: Source) -> list[Run]:
    if is_episode_log(source.path):
        return read_episode_log(source)
    text = source.text()
    if "\0" in text.rstrip("\0"):
        raise UsageError(f"{source.path} is not UTF-8 text; save it as UTF-8.")
    is_json = source.path.suffix.lower() in (".json", ".jsonl", ".ndjson") or text.lstrip().startswith("{")
    runs = read_json(text, source) if is_json else read_delimited(text, source)
    name, is_task = name_from_path(source.path)
    return [
        # A checkpoint's file name tells `crash_v2` from `crash`, where its `task_id` may not.
        replace(run, subject=replace(run.subject, task=name), names_task=is_task)
        if not run.names_task or (is_task and len(runs) == 1)
        else run
        for run in runs
    ]
