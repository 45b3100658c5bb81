"""Reads JSON and JSON Lines: checkpoints, TRL's trainer state, and any records or lists of rewards."""

import json
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd

from shipgym.analysis.reading.columns import find_column, likeness, reward_column
from shipgym.analysis.reading.episodes import is_episode, read_episode_records
from shipgym.analysis.reading.source import BrokenJson, NoRewards, Source
from shipgym.analysis.reading.tables import LABELS, runs_of_table
from shipgym.analysis.runs import Run
from shipgym.errors import UsageError

NEXT_VALUE = re.compile(r"\S")


def read_json(text: str, source: Source) -> list[Run]:
    values = _values_by_line(text, source)
    if not values:
        raise NoRewards(f"{source.path} is empty.")
    if is_episode(values[0][1]):
        return read_episode_records(((f"line {line}", value) for line, value in values), source)
    if len(values) > 1 or (source.path.suffix == ".jsonl" and isinstance(values[0][1], dict)):
        table = _table([value for _, value in values])
        return runs_of_table(table.set_axis(pd.Index([n for n, _ in values], name="line")), source, "point")
    document = values[0][1]
    if isinstance(document, list) and document and is_episode(document[0]):
        return read_episode_records(((f"record {n}", value) for n, value in enumerate(document, 1)), source)
    return runs_of_table(_reward_table(document, source), source, "point")


def _values_by_line(text: str, source: Source) -> list[tuple[int, Any]]:
    """Every top-level value, with the line on which it starts."""
    decoder, values = json.JSONDecoder(), list[tuple[int, Any]]()
    line, counted, end = 1, 0, 0
    while found := NEXT_VALUE.search(text, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            if values and "\n" not in text[found.start() :].rstrip():
                source.warn_of_cut_line(line)
                break
            raise BrokenJson(
                f"{source.path}, line {error.lineno}: the JSON is cut off or invalid ({error.msg})."
            ) from None
        except (RecursionError, ValueError):
            raise UsageError(
                f"{source.path}, line {line}: the JSON is too deep or a number too long."
            ) from None
        values.append((line, value))
    return values


def _reward_table(document: Any, source: Source) -> pd.DataFrame:
    """The one table in the document that has the reward column."""
    if isinstance(document, dict) and (key := find_column(document, "log_history")):
        return _training_steps(document[key], source)
    # A column can be asked for by its own name, or by its path if that is not enough.
    paths = {
        f"{path}.{name}".strip("."): (table, name)
        for path, table in _tables(document, "")
        for name in table.columns
    }
    ranks = {path: likeness(name, source.column) for path, (_, name) in paths.items()}
    best = max(ranks.values(), default=0)
    candidates = [path for path, rank in ranks.items() if rank == best]
    if best and len(candidates) > 1:
        raise UsageError(
            f"{source.path} has several reward lists: {', '.join(candidates)}. Choose one with --column."
        )
    if best:
        return paths[candidates[0]][0]
    path = reward_column(list(paths), source)
    table, name = paths[path]
    return table.rename(columns={name: path})


def _training_steps(history: Any, source: Source) -> pd.DataFrame:
    """TRL also logs evaluations and a summary. They are no training steps, so nothing is missing in them."""
    rows = [row for row in history if isinstance(row, dict)] if isinstance(history, list) else []
    table = _table(rows)
    reward = reward_column(list(table.columns), source)
    return table[[reward in row for row in rows]]


def _tables(node: Any, path: str) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each list of records is a table, and so are an object's plain lists of one length."""
    if isinstance(node, list):
        yield path, _table(node)
    if not isinstance(node, dict):
        return
    labels = {name: node[name] for names in LABELS.values() if (name := find_column(node, *names))}
    labels = {name: label for name, label in labels.items() if isinstance(label, str)}
    lists_by_length: dict[int, dict[str, list[Any]]] = {}
    for key, value in node.items():
        if isinstance(value, dict) and value and all(map(str.isdigit, value)):
            # pandas writes a column as an object whose keys are the row numbers.
            value = [value[row] for row in sorted(value, key=lambda row: (len(row), row))]
        if isinstance(value, list) and not any(isinstance(item, dict) for item in value):
            lists_by_length.setdefault(len(value), {})[key] = value
        else:
            for inner_path, table in _tables(value, f"{path}.{key}"):
                yield inner_path, table.assign(**{k: v for k, v in labels.items() if k not in table})
    for lists in lists_by_length.values():
        yield path, _numbered(pd.DataFrame(lists).assign(**labels))


def _table(items: list[Any]) -> pd.DataFrame:
    records = [item if isinstance(item, dict) else {"reward": item} for item in items]
    return _numbered(pd.json_normalize(records))


def _numbered(table: pd.DataFrame) -> pd.DataFrame:
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="record"))
