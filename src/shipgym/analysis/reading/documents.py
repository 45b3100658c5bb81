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
LAST_LINE, LINE_BEFORE_A_RECORD = re.compile(r".*\s*\Z"), re.compile(r"\{.*\n+(?=\{)")
Records = list[tuple[int, Any]]


def read_json(text: str, source: Source) -> list[Run]:
    if not (records := _values_by_line(text, source)):
        raise NoRewards(f"{source.path} is empty.")
    first, unit = records[0][1], "line"
    if len(records) == 1 and isinstance(first, list) and first:
        records, first, unit = list(enumerate(first, 1)), first[0], "record"
    if is_episode(first):
        return read_episode_records(records, source, unit)
    if len(records) == 1 and unit == "line" and source.path.suffix != ".jsonl":
        return runs_of_table(_reward_table(first, source), source, "point")
    return runs_of_table(_table(records, unit), source, "point")


def training_steps(records: Records, unit: str, source: Source) -> pd.DataFrame:
    """A trainer also logs evaluations and a summary. They are no steps, so nothing is missing in them."""
    records = [(number, record) for number, record in records if isinstance(record, dict)]
    reward = reward_column(dict.fromkeys(name for _, record in records for name in record), source)
    return _table([(number, record) for number, record in records if reward in record], unit)


def _values_by_line(text: str, source: Source) -> Records:
    """Every top-level value, with the line on which it starts."""
    decoder, values, line, start, end = json.JSONDecoder(), Records(), 1, 0, 0
    while found := NEXT_VALUE.search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, start)
            values.append((line, value))
        except (ValueError, RecursionError) as error:
            cut = LINE_BEFORE_A_RECORD.match(text, start) or (end and LAST_LINE.match(text, start))
            if not cut or cut[0].count("{") == cut[0].count("}") > 0:
                place = f"{source.path}, line {getattr(error, 'lineno', line)}"
                cause = getattr(error, "msg", "it is too deep, or a number is too long")
                raise BrokenJson(f"{place}: the JSON is cut off or invalid ({cause}).") from None
            source.warn_of_cut_line(line)
            end = cut.end()
    return values


def _reward_table(document: Any, source: Source) -> pd.DataFrame:
    """The one table in the document that has the reward column."""
    key = find_column(document, "log_history") if isinstance(document, dict) else None
    if key and isinstance(document[key], list):
        return training_steps(list(enumerate(document[key], 1)), "record", source)
    tables = _tables(document, "")
    paths = {f"{path}.{name}".strip("."): (table, name) for path, table in tables for name in table.columns}
    # A column can be asked for by its own name, or by its path if that is not enough.
    best = max((likeness(name, source.column) for _, name in paths.values()), default=0)
    found = [path for path, (_, name) in paths.items() if likeness(name, source.column) == best]
    if best and len(found) > 1:
        raise UsageError(f"{source.path} has several reward lists: {', '.join(found)}. Choose with --column.")
    path = found[0] if best else reward_column(paths, source)
    table, name = paths[path]
    return table if best else table.rename(columns={name: path})


def _tables(node: Any, path: str) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each list of records is a table, and so are an object's plain lists of one length."""
    if isinstance(node, list):
        yield path, _table(list(enumerate(node, 1)), "record")
    if not isinstance(node, dict):
        return
    keys = [find_column(node, *names) for names in LABELS.values()]
    labels = {key: node[key] for key in keys if key and isinstance(node[key], str)}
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
    for length, lists in lists_by_length.items():
        yield path, pd.DataFrame(lists, pd.RangeIndex(1, length + 1, name="record")).assign(**labels)


def _table(records: Records, unit: str) -> pd.DataFrame:
    table = pd.json_normalize([each if isinstance(each, dict) else {"reward": each} for _, each in records])
    lines = pd.Index([number for number, _ in records], name=unit)
    return table.set_axis(lines if lines.is_unique else pd.RangeIndex(1, len(lines) + 1, name="record"))
