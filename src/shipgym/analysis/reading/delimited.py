"""Reads CSV files, as programs and spreadsheets save them."""

import csv
import io
import json
import re
from contextlib import suppress

import pandas as pd

from shipgym.analysis.reading.columns import likeness, reward_column
from shipgym.analysis.reading.numbers import is_number, tidy_cells
from shipgym.analysis.reading.source import NoRewards, Source
from shipgym.analysis.reading.tables import runs_of_table
from shipgym.analysis.runs import Run
from shipgym.errors import UsageError

# The comma is not first, so that a single column of decimal commas stays in one piece.
DELIMITERS = ";,\t| "
HEADER_WITHIN = 50
UNIT = r"|-+|\(\D*\)|\[\D*\]"
SUMMARY = r"(?i)(grand |sub)?(totals?|sum|average|mean):?"


def read_delimited(text: str, source: Source) -> list[Run]:
    if not text.strip():
        raise NoRewards(f"{source.path} is empty.")
    top = text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    header_at, delimiter = _find_header(top, source)
    header = _cells(top[header_at], delimiter)
    reward = reward_column(header, source)
    table = _read_rows(text, header_at, delimiter, header, source)
    if not text.endswith("\n") and len(table):
        table = _without_cut_row(table, _cells(text.rpartition("\n")[2], delimiter), reward, source)
    table = _without_other_rows(table, source)
    if task := _monitored_task(top[0]):
        table = table.assign(env_id=task)
    return runs_of_table(table, source, usual=None if delimiter == ";" and len(header) > 1 else "point")


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return []


def _find_header(lines: list[str], source: Source) -> tuple[int, str]:
    """The line and delimiter that give the surest reward column, and then the most names."""

    def merit(choice: tuple[int, str]) -> tuple[int, bool, int]:
        index, delimiter = choice
        names = [cell for cell in _cells(lines[index], delimiter) if re.match(r"[\W_]*[^\W\d_]", cell)]
        below = next((line for line in lines[index + 1 :] if line.strip(DELIMITERS)), "")
        above_numbers = any(re.match(r"[-+.,]*\d", cell) for cell in _cells(below, delimiter))
        return max((likeness(name, source.column) for name in names), default=0), above_numbers, len(names)

    # Spaces part words too, so they are a delimiter only in a file that has no other.
    spaced = not re.search("[;,\t|]", "".join(lines[1:])) and all(" " in line for line in lines[-2:-1])
    delimiters = DELIMITERS if spaced else DELIMITERS.strip(" ")
    return max(((index, delimiter) for index in range(len(lines)) for delimiter in delimiters), key=merit)


def _read_rows(text: str, header_at: int, delimiter: str, header: list[str], source: Source) -> pd.DataFrame:
    """Every line below the header as text, under its line number."""
    try:
        table = pd.read_csv(
            io.StringIO("\n" * header_at + text.split("\n", header_at)[-1]),
            sep=delimiter,
            names=range(len(header) + 1),  # One spare, for rows that end in a delimiter.
            dtype=str,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        cause = re.sub(
            r"Expected \d+ fields in (line \d+).*", r"\1 has more cells than the header", str(error)
        )
        raise UsageError(f"{source.path} is not a table: {cause.rpartition('error: ')[2].strip()}.") from None
    table.index = pd.RangeIndex(1, len(table) + 1, name="line")
    table = table.iloc[header_at + 1 :].fillna("")
    too_long = table.iloc[:, -1].str.strip() != ""
    if too_long.any():
        raise UsageError(
            f"{source.path}, line {too_long.idxmax()} has more cells than the header. If its numbers have "
            "decimal commas, save it with semicolons between the cells."
        )
    return table.iloc[:, :-1].set_axis(header, axis="columns")


def _without_cut_row(table: pd.DataFrame, last: list[str], reward: str, source: Source) -> pd.DataFrame:
    """A file with no final line break is either still being written or was typed by hand."""
    if not any(last):
        return table
    line, ends_in_reward = table.index[-1], table.columns[-1] == reward
    if len(last) < len(table.columns) or (
        ends_in_reward and not is_number(tidy_cells(table[reward][-1:])).all()
    ):
        source.warn_of_cut_line(line)
        return table.iloc[:-1]
    if ends_in_reward:
        source.warn(
            f"{source.path}, line {line} has no line break. Its reward {last[-1]} counts, but may be cut."
        )
    return table


def _without_other_rows(table: pd.DataFrame, source: Source) -> pd.DataFrame:
    """Drops blank rows, comments, units, repeats of the header and the totals at the foot."""
    first = table.iloc[:, 0].str.strip()
    is_comment = first.str.match(r"#(?!N/A|DIV|\d)")
    is_header = (table == list(table.columns)).all(axis="columns")
    is_blank = first == ""
    is_blank[is_blank] = table[is_blank].map(str.strip).eq("").all(axis="columns").to_numpy(dtype=bool)
    if is_header.any():
        source.warn(
            f"{source.path}, line {is_header.idxmax()} repeats the header; the run is read on below it."
        )
    table = table[~(is_comment | is_header | is_blank)]
    if len(table) and all(re.fullmatch(UNIT, cell.strip()) for cell in table.iloc[0]):
        table = table.iloc[1:]
    for line, row in table.tail(3).iterrows():
        labels = [cell for cell in row if re.fullmatch(SUMMARY, cell.strip())]
        if labels and labels[0] not in table.iloc[0].to_list():
            source.warn(f"{source.path}: skipped line {line}, which is marked {labels[0]!r}.")
            table = table.drop(index=[line])
    return table


def _monitored_task(first_line: str) -> str | None:
    """Stable-Baselines3's Monitor starts its file with `#` and a JSON object."""
    if first_line.startswith("#{"):
        with suppress(ValueError):
            task = json.JSONDecoder().raw_decode(first_line[1:])[0].get("env_id")
            return None if task in (None, "None") else str(task)
    return None
