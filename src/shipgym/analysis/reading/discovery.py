"""Finds the logs in a folder, and reads what their names say."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from shipgym.errors import UsageError

SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".log"}
TRAINER_STATE = "trainer_state.json"
CHECKPOINT_FILE = re.compile(r"(?P<task>.+)_ep(?P<number>\d+)\.json", re.IGNORECASE)
CHECKPOINT_FOLDER = re.compile(r"checkpoint-(?P<number>\d+)")
RESULTS_FILE = re.compile(r"(?P<task>.+)_results\.csv", re.IGNORECASE)


def find_logs(paths: Iterable[Path]) -> list[list[Path]]:
    """For each log, its checkpoints from the newest to the oldest. Most logs are a single file."""
    files = {file.resolve(): file for path in paths for file in _files(path)}
    logs: dict[Path, list[tuple[float, Path]]] = defaultdict(list)
    for file in files.values():
        log, number = _place(file.absolute())
        logs[log].append((number, file))
    return [[file for _, file in sorted(checkpoints, reverse=True)] for checkpoints in logs.values()]


def name_from_path(path: Path) -> tuple[str, bool]:
    """A name for the log, and whether it is the name of its task."""
    if match := CHECKPOINT_FILE.fullmatch(path.name) or RESULTS_FILE.fullmatch(path.name):
        return match["task"], True
    if path.name == TRAINER_STATE:
        return _place(path.resolve())[0].parent.name, False
    return path.stem.removesuffix(".monitor"), False


def _files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise UsageError(f"{path} does not exist. Name a reward log, or a folder that holds some.")
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        of_the_model = CHECKPOINT_FOLDER.fullmatch(file.parent.name) and file.name != TRAINER_STATE
        if file.suffix.lower() in SUFFIXES and file.is_file() and not hidden and not of_the_model:
            yield file


def _place(file: Path) -> tuple[Path, float]:
    """Which log a file belongs to, and how late in it the file was written."""
    if match := CHECKPOINT_FILE.fullmatch(file.name):
        return file.parent / f"{match['task']}_ep*", int(match["number"])
    if file.name == TRAINER_STATE and (match := CHECKPOINT_FOLDER.fullmatch(file.parent.name)):
        return file.parent.parent / TRAINER_STATE, int(match["number"])
    # A state outside any checkpoint was saved at the end of training.
    return file, math.inf
