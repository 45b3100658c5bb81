"""Turns cells into numbers, without guessing at a decimal mark."""

from contextlib import suppress

import numpy as np
import pandas as pd

from shipgym.analysis.reading.source import DecimalMark, Source
from shipgym.errors import UsageError

MISSING = {"", "-", "nan", "na", "n/a", "#n/a", "#div/0!", "null", "none", "<na>"}
MISSING |= {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity")}
NUMBER = r"[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[%s '\u2019\xa0\u202f]\d{3})+)(?:[%s]\d*)?|[%s]\d+)(?:[eE][+-]?\d+)?"
PATTERNS = {"point": NUMBER % (",", ".", "."), "comma": NUMBER % (".", ",", ",")}


def tidy_cells(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Stripped text, in which every way to write `no value` is empty."""
    text = cells.astype(object).fillna("").astype(str).str.strip().str.replace("\N{MINUS SIGN}", "-")
    return text.mask(text.str.lower().isin(MISSING), "")


def is_number(text: "pd.Series[str]", mark: DecimalMark | None = None) -> "pd.Series[bool]":
    return text.astype(object).str.fullmatch(PATTERNS[mark] if mark else "|".join(PATTERNS.values()))


def decimal_mark(table: pd.DataFrame, usual: DecimalMark | None) -> DecimalMark | None:
    """A file has one mark, so a reward of `0,5` settles a step of `1.600`. None if nothing settles it."""
    cells = pd.Series(table.select_dtypes(exclude="number").to_numpy().ravel()).astype(str)
    if usual and not cells.str.contains(",", regex=False).any():
        return usual
    lead = is_number(tidy_cells(cells), "point").sum() - is_number(tidy_cells(cells), "comma").sum()
    return "point" if lead > 0 else "comma" if lead < 0 else None


def to_numbers(cells: "pd.Series[str]", source: Source, usual: DecimalMark | None) -> "pd.Series[float]":
    """Missing values become NaN. `usual` is the file's mark, if that is known."""
    mark = source.decimal or usual
    if mark == "point" or pd.api.types.is_numeric_dtype(cells):
        # What programs write needs none of the slow checks below.
        with suppress(ValueError):
            return cells.astype(str).astype(float).replace([np.inf, -np.inf], np.nan)
    text = tidy_cells(cells).loc[lambda text: text != ""]
    doubt = "has a decimal mark or a thousands mark. Say which with --decimal point or --decimal comma"
    for holds, otherwise in (
        (is_number(text), "is not a number"),
        (is_number(text, mark), f"is not a number with a decimal {mark}"),
        (~text.str.contains("[.,]") | bool(mark), doubt),
    ):
        if not holds.all():
            place = f"{source.path}, {text.index.name} {holds.idxmin()}"
            raise UsageError(f"{place}: {text[~holds].iloc[0][:40]!r} in {text.name} {otherwise}.")
    sign = "," if mark == "comma" else "."
    digits = text.str.replace(rf"[^\deE+{sign}-]", "", regex=True).str.replace(sign, ".")
    return digits.astype(float).replace([np.inf, -np.inf], np.nan).reindex(cells.index)
