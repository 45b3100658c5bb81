"""Reads reward logs of every supported kind into runs."""

import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from shipgym.analysis.reading.console import METRICS, read_console
from shipgym.analysis.reading.delimited import read_delimited
from shipgym.analysis.reading.discovery import find_logs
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
        except UsageError as error:
            # Any program's output may be named `.log`.
            is_no_log = isinstance(error, BrokenJson | NoRewards) or newest_first[0].suffix.lower() == ".log"
            if newest_first[0] in given or not is_no_log:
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
    for source in checkpoints[:-1]:
        with suppress(BrokenJson, NoRewards):
            return _read_file(source)
        source.warn(f"{source.path} is cut off or holds no rewards, so the checkpoint before it is used.")
    return _read_file(checkpoints[-1])


def _read_file(source: Source) -> list[Run]:
    if is_episode_log(source.path):
        return read_episode_log(source)
    text, suffix = source.text(), source.path.suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\s*\{\s*"', text):
        return read_json(text, source)
    is_console = suffix not in (".csv", ".tsv") and METRICS.search(text) and not text.startswith("#{")
    return read_console(text, source) if is_console else read_delimited(text, source)
