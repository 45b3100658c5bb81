"""Runs a stranger's SQL so that it can only read, and only within limits."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

import apsw

from shipgym.core.offloading import TakesLong, is_hurried
from shipgym.errors import Refusal

MOST_STEPS = 30_000_000
"""Of SQLite's virtual machine. Counting them ends a query at the same point on every computer."""
STEPS_BETWEEN_CHECKS = 5_000
MOST_SECONDS = 5.0
"""Of CPU, for the few queries whose steps are each slow."""
HURRIED_SECONDS = 0.05
TURN_SECONDS = 0.005
MOST_MB = 32
LIMITS = {
    apsw.SQLITE_LIMIT_LENGTH: 4_000,
    apsw.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 60,
    apsw.SQLITE_LIMIT_COLUMN: 100,
    apsw.SQLITE_LIMIT_ATTACHED: 0,
}
FUNCTIONS = frozenset(
    """abs avg ceil ceiling coalesce concat concat_ws count cume_dist dense_rank exp first_value floor
    format glob group_concat if ifnull iif instr lag last_value lead length like ln log log10 log2 lower
    max median min mod nth_value ntile nullif percent_rank percentile percentile_cont percentile_disc pow
    power printf rank replace round row_number sign sqrt string_agg substr substring sum total trunc
    typeof upper""".split()  # noqa: SIM905
)
"""None of these reads a file, a clock or a random number."""
ONLY_SELECT = "Only one SELECT may be run: nothing that writes, attaches, or reads a file or a pragma."

_COMMENTS = re.compile(r"--.*|/\*[\s\S]*?\*/|;")
_turn = threading.Lock()


@contextmanager
def turn() -> Iterator[None]:
    """SQLite has one memory limit for the whole process, so whatever allocates there takes turns."""
    with _turn:
        yield


def select(database: apsw.Connection, sql: str, most_rows: int) -> tuple[list[str], list[tuple[Any, ...]]]:
    """Its columns and first rows."""
    watch = _Watch(sql)
    with watch.over(database), closing(database.cursor()) as cursor:
        cursor.exec_trace = watch.on_statement
        try:
            rows = list(islice(cursor.execute(sql, can_cache=False), most_rows))
        except (MemoryError, apsw.NoMemError):
            raise Refusal(f"The query needs more than {MOST_MB} MB. Filter or aggregate sooner.") from None
        except (apsw.Error, ValueError) as error:
            raise watch.objection or Refusal(f"SQLite says: {str(error)[:200]}.") from None
    if not watch.columns:
        raise Refusal(ONLY_SELECT)
    return watch.columns, rows


class _Watch:
    """SQLite's hooks for one query. They note an objection, and have SQLite stop."""

    def __init__(self, sql: str) -> None:
        self.columns: list[str] = []
        self.objection: Exception | None = None
        self._sql, self._steps, self._bytes_left = sql, 0, MOST_MB * 2**20
        self._began = self._turn_began = time.thread_time()

    @contextmanager
    def over(self, database: apsw.Connection) -> Iterator[None]:
        self._take_turn()
        try:
            database.set_authorizer(self._authorise)
            database.set_progress_handler(self._on_progress, STEPS_BETWEEN_CHECKS)
            yield
        finally:
            self._give_turn()
            database.set_authorizer(None)
            database.set_progress_handler(None)

    def on_statement(self, cursor: apsw.Cursor, statement: str, bindings: Any) -> bool:
        if (
            not cursor.is_readonly
            or cursor.is_explain
            or _COMMENTS.sub("", self._sql[len(statement) :]).strip()
        ):
            self.objection = Refusal(ONLY_SELECT)
        self.columns = self.columns or [name for name, _ in cursor.get_description()]
        self._sql = ""
        return not self.objection

    def _authorise(self, operation: int, first: str | None, second: str | None, *_: str | None) -> int:
        if operation == apsw.SQLITE_FUNCTION and second not in FUNCTIONS:
            self.objection = Refusal(f"{second}() is not allowed. These are: {', '.join(sorted(FUNCTIONS))}.")
        elif operation not in (
            apsw.SQLITE_SELECT,
            apsw.SQLITE_READ,
            apsw.SQLITE_FUNCTION,
            apsw.SQLITE_RECURSIVE,
        ):
            self.objection = Refusal(ONLY_SELECT)
        return apsw.SQLITE_DENY if self.objection else apsw.SQLITE_OK

    def _on_progress(self) -> bool:
        self._steps, now = self._steps + STEPS_BETWEEN_CHECKS, time.thread_time()
        if self._steps > MOST_STEPS or now - self._began > MOST_SECONDS:
            self.objection = Refusal("The query ran too long. Filter by minute or service, or join on keys.")
        elif now - self._began > HURRIED_SECONDS and is_hurried():
            self.objection = TakesLong("The query takes long.")
        elif now - self._turn_began > TURN_SECONDS:
            self._give_turn()
            time.sleep(TURN_SECONDS / 50)  # A lock is not fair, so let a waiting thread wake.
            self._take_turn()
        return bool(self.objection)

    def _take_turn(self) -> None:
        _turn.acquire()
        self._ceiling, self._turn_began = apsw.memory_used() + self._bytes_left, time.thread_time()
        self._limit_before = apsw.hard_heap_limit(self._ceiling)

    def _give_turn(self) -> None:
        self._bytes_left = self._ceiling - apsw.memory_used()
        apsw.hard_heap_limit(self._limit_before)
        _turn.release()
