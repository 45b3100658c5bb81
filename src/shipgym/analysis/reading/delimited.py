"""Reads CSV files, as programs and spreadsheets save them."""

import csv
import io
import re

import pandas as pd

from shipgym.analysis.reading.columns import likeness
from shipgym.analysis.reading.source import NoRewards, Source
from shipgym.analysis.reading.tables import runs_of_table
from shipgym.analysis.runs import Run
from shipgym.errors import UsageError

HEADER_WITHIN = 50
COMMENT = re.compile(r"#(?!N/A|DIV|\d)")
UNIT = re.compile(r"|-+|\(\D*\)|\[\D*\]")
SUMMARY = re.compile(r"(?i)(grand |sub)?(totals?|sum|average|mean):?")
MONITOR_HEADER = re.compile(r'"?#\{.*"env_id"+: "+(?!None")([^"]+)"')
Rows = dict[int, tuple[str, ...]]  # Cells, under their line's number.


def read_delimited(text: str, source: Source) -> list[Run]:
    if not text.strip():
        raise NoRewards(f"{source.path} is empty.")
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # RLlib puts whole histories in a cell.
    header_at, delimiter = _find_header(text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN], source)
    rows = _rows("\n" * header_at + text.split("\n", header_at)[-1], delimiter)
    header = rows.pop(header_at + 1, ("",))
    reward_at = max(range(len(header)), key=lambda index: likeness(header[index], source.column))
    if not likeness(header[reward_at], source.column):
        rows = {}  # It is no log, so its rows are not worth a complaint.
    _drop_other_rows(rows, header, header[reward_at], source)
    _drop_cut_rows(rows, len(header), reward_at, text.count("\n") + 1, source)
    table = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="line"))
    table = table.reindex(columns=range(len(header))).set_axis([*header], axis="columns")
    if monitored := MONITOR_HEADER.match(text):
        table = table.assign(env_id=monitored[1])
    return runs_of_table(table, source, usual=None if delimiter == ";" and len(header) > 1 else "point")


def _rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = ((reader.line_num, tuple(map(str.strip, row))) for row in reader)
    return {line: cells for line, cells in rows if any(cells)}


def _find_header(lines: list[str], source: Source) -> tuple[int, str]:
    """The line and delimiter that give the surest reward column, and then the most names."""

    def merit(choice: tuple[int, str]) -> tuple[int, bool, int]:
        index, delimiter = choice
        below = next((line for line in lines[index + 1 :] if line.strip(delimiters)), "")
        cells, cells_below = (_rows(line, delimiter).get(1, ()) for line in (lines[index], below))
        names = [cell for cell in cells if re.match(r"[\W_]*[^\W\d_]", cell)]
        above_numbers = any(re.match(r"[-+.,]*\d", cell) for cell in cells_below)
        return max((likeness(name, source.column) for name in names), default=0), above_numbers, len(names)

    # Spaces part words too, so they are a delimiter only in a file that has no other.
    spaced = not re.search("[;,\t|]", "".join(lines[1:])) and all(" " in line for line in lines[-2:-1])
    # The comma is not first, so that a single column of decimal commas stays in one piece.
    delimiters = ";,\t|" + " " * spaced
    return max(((index, delimiter) for index in range(len(lines)) for delimiter in delimiters), key=merit)


def _drop_other_rows(rows: Rows, header: tuple[str, ...], reward: str, source: Source) -> None:
    """Comments, units, repeats of the header and the totals at the foot."""
    first, foot = next(iter(rows.values()), ()), list(rows)[-3:]
    for line, cells in list(rows.items()):
        if COMMENT.match(cells[0]) or (cells is first and all(map(UNIT.fullmatch, cells))):
            del rows[line]
        elif cells == header:
            source.warn(f"{source.path}, line {line} repeats the header; the run is read on below it.")
            del rows[line]
        elif line in foot and (label := next(filter(SUMMARY.fullmatch, cells), "")) and label not in first:
            source.warn(f"{source.path}: skipped line {line}, which is marked {label!r}.")
            del rows[line]
        elif reward in cells:
            raise UsageError(f"{source.path}, line {line} is a different header. Split the file there.")
        elif any(cells[len(header) :]):
            fix = "If its numbers have decimal commas, save it with semicolons between the cells."
            raise UsageError(f"{source.path}, line {line} has more cells than the header. {fix}")


def _drop_cut_rows(rows: Rows, width: int, reward_at: int, unended: int, source: Source) -> None:
    """A rare short row was cut by a crash. If many are short, the file only leaves out its empty cells."""
    short = [line for line, cells in rows.items() if len(cells) < width]
    is_rare = len(short) <= 1 + len(rows) // 20
    cut = [line for line in short if is_rare and (line == unended or len(rows[line]) <= reward_at + 1)]
    if len(last := rows.get(unended, ())) == width == reward_at + 1:
        if re.search(r"\d\.?$", last[-1]):
            source.warn(f"{source.path}, line {unended} has no line break. Its reward may be cut.")
        else:
            cut.append(unended)
    for line in cut:
        source.warn_of_cut_line(line)
        del rows[line]
