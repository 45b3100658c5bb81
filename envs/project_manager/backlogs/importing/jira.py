"""Reads Jira's CSV export, whose column names repeat."""

import csv
import io
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from project_manager.backlogs.importing.dates import read_date, shows_day_first
from project_manager.backlogs.importing.issues import Issue, Report, meaning, naturally, plain

KEY = "issue key"
POINTS = (
    "custom field story points",
    "custom field story point estimate",
    "story points",
    "story point estimate",
)
SECONDS = ("remaining estimate", "original estimate")
PARENTS = ("parent key", "parent", "parent id", "custom field epic link")
DATES = ("due date", "updated", "created", "resolved")
SECONDS_IN_A_POINT = 8 * 3600
LINES_ABOVE_THE_HEADER = 10
MAX_CELL = 2**24


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet counts them."""
    cells: dict[str, list[str]]
    """By column name, those that are not empty."""

    def all(self, *names: str) -> list[str]:
        return [cell for name in names for cell in self.cells.get(name, [])]

    def first(self, *names: str) -> str:
        return next(iter(self.all(*names)), "")


def read(text: str, day_first: bool | None, report: Report) -> list[Issue]:
    rows = _rows(text)
    if day_first is None:
        day_first = shows_day_first(cell for row in rows for cell in row.all(*DATES))
    # A sub-task names its parent by a number.
    keys = {_id(row.first("issue id")): row.first(KEY) for row in rows if row.first("issue id")}
    for row in rows:
        if not row.first(KEY):
            report.skip(f"row {row.number}", "it has no Issue key")
    return [_issue(row, keys, day_first, report) for row in rows if row.first(KEY)]


def _rows(text: str) -> list[Row]:
    above, delimiter = _header(text)
    csv.field_size_limit(MAX_CELL)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        header, *table = list(reader)[above:]
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: {error}; a quotation mark may be missing") from None
    # Pandas saves a repeated name as "Labels.1".
    names, rows = [plain(re.sub(r"\.\d+\s*$", "", name)) for name in header], []
    if "summary" not in names:
        raise ValueError('it has no column "Summary"')
    for number, values in enumerate(table, above + 2):
        if any(value.strip() for value in values[len(names) :]):
            raise ValueError(f"row {number} has {len(values)} cells, and the header has {len(names)}")
        cells = defaultdict(list)
        for name, value in zip(names, values, strict=False):
            if value.strip():
                cells[name].append(value.strip())
        if cells:
            rows.append(Row(number, cells))
    return rows


def _header(text: str) -> tuple[int, str]:
    """How many lines stand above it, and what separates its names."""
    for above, line in enumerate(text.splitlines()[:LINES_ABOVE_THE_HEADER]):
        for delimiter in ",;\t":
            if KEY in map(plain, line.split(delimiter)):
                return above, delimiter
    raise ValueError('it has no column "Issue key"; export it from Jira as CSV, in English')


def _issue(row: Row, keys: dict[str, str], day_first: bool | None, report: Report) -> Issue:
    due, parent = row.first("due date"), row.first(*PARENTS)
    try:
        deadline = read_date(due, day_first) if due else None
    except ValueError as error:
        raise ValueError(f"row {row.number}: the due date {due[:40]!r} {error}") from None
    return Issue(
        key=row.first(KEY),
        title=row.first("summary"),
        kind=row.first("issue type"),
        status=row.first("status"),
        finished=_is_finished(row),
        priority=row.first("priority"),
        points=_points(row, report),
        due=deadline,
        touched=_touched(row, day_first),
        sprint=max(row.all("sprint"), key=naturally, default=""),
        components=row.all("components", "component s"),
        labels=row.all("labels"),
        assignee=row.first("assignee"),
        parent=keys.get(_id(parent), parent),
        blocked_by=row.all("inward issue link blocks"),
        blocks=row.all("outward issue link blocks"),
    )


def _id(cell: str) -> str:
    """A spreadsheet may have taken it for a quantity: 10001.0, or 10,001."""
    return re.sub(r"[.,]0{1,2}$|[.,\s]", "", cell)


def _is_finished(row: Row) -> bool | None:
    if category := row.first("status category"):
        return plain(category) == "done"
    # A reopened issue often keeps its resolution.
    is_resolved = plain(row.first("resolution", "resolved")) not in ("", "unresolved")
    return True if is_resolved and meaning("status", row.first("status")) != "open" else None


def _points(row: Row, report: Report) -> float | None:
    for name, unit in [*((name, 1) for name in POINTS), *((name, SECONDS_IN_A_POINT) for name in SECONDS)]:
        if not (cell := row.first(name)):
            continue
        # Whole seconds have no decimals, so a mark before three digits groups them.
        digits = re.sub(r"[,.\s'](?=\d{3}(\D|$))", "", cell) if unit > 1 and "E" not in cell.upper() else cell
        if not re.fullmatch(r"\d{1,12}([.,]\d+)?([eE][+-]?\d{1,2})?", digits):
            report.warnings.append(f"{row.first(KEY)} has the estimate {cell[:40]!r}, which is no number.")
        elif (points := float(digits.replace(",", ".")) / unit) or unit == 1:
            return points
    return None


def _touched(row: Row, day_first: bool | None) -> date | None:
    with suppress(ValueError):
        return read_date(row.first("updated", "created"), day_first)
    return None
