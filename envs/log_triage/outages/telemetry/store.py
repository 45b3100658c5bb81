"""One session's database. A table is filled when a query names it, with the buckets that it lacks."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from math import isfinite
from typing import Any

import apsw

from log_triage.models import QueryResult
from log_triage.outages.actions import MOST_CHARACTERS, MOST_ROWS
from log_triage.outages.telemetry import catalogue, guard, logs, rates, traces
from log_triage.outages.telemetry.source import Row, Source
from shipgym.core.data import read_data

MOST_IN_A_CELL = 600

BY_BUCKET: dict[str, Callable[[Source, int], Iterable[Row]]] = {
    "metrics": rates.metrics,
    "calls": rates.calls,
    "traffic": rates.traffic,
    "spans": traces.spans,
    "logs": logs.logs,
}
WHOLE = {"changes": catalogue.changes, "services": catalogue.services, "dependencies": catalogue.dependencies}


def tables() -> dict[str, dict[str, str]]:
    return read_data(__package__, "tables.yaml")


class Store:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._filled = dict.fromkeys(tables(), 0)
        """Buckets. A remedy always ends one, so settings are never stale either."""

    def query(self, sql: str, title: str = "") -> QueryResult:
        for table in tables().keys() & set(re.findall(r"\w+", sql.lower())):
            self._fill(table)
        columns, found = guard.select(self._database, sql, MOST_ROWS + 1)
        columns = [" ".join(name.split())[:40] for name in columns]
        rows, room = [], MOST_CHARACTERS - sum(len(name) + 1 for name in columns)
        for row in found[:MOST_ROWS]:
            cells = [_cell(value) for value in row]
            if (room := room - sum(len(str(cell)) + 1 for cell in cells)) < 0:
                break
            rows.append(cells)
        return QueryResult(title=title, columns=columns, rows=rows, cut=len(rows) < len(found))

    def _fill(self, table: str) -> None:
        source, database, buckets = self._source, self._database, len(self._source.frames)
        insert = (
            f"REPLACE INTO {table} VALUES ({', '.join('?' for _ in tables()[table]['columns'].split(','))})"
        )
        first = self._filled[table] if table in BY_BUCKET else max(self._filled[table], buckets - 1)
        for bucket in range(first, buckets):
            rows = list(BY_BUCKET[table](source, bucket) if table in BY_BUCKET else WHOLE[table](source))
            with guard.turn(), database:
                database.executemany(insert, rows)
        self._filled[table] = buckets

    @cached_property
    def _database(self) -> apsw.Connection:
        with guard.turn():
            database = apsw.Connection(":memory:", statementcachesize=0)
            database.drop_modules(None)
            database.pragma("temp_store", "memory")
            for name, table in tables().items():
                database.execute(
                    f"CREATE TABLE {name} ({table['columns']}, PRIMARY KEY ({table['key']})) WITHOUT ROWID"
                )
            for limit, value in guard.LIMITS.items():
                database.limit(limit, value)
        return database


def _cell(value: Any) -> int | float | str | None:
    if isinstance(value, float) and isfinite(value):
        short = float(f"{value:.4g}") if abs(value) < 1000 else round(value, 0)
        return int(short) if short.is_integer() and abs(short) < 1e15 else short
    if value is None or isinstance(value, int):
        return value
    text = value.hex() if isinstance(value, bytes) else " ".join(str(value).split())
    return text if len(text) <= MOST_IN_A_CELL else f"{text[:MOST_IN_A_CELL]}..."
