"""Turns cells into numbers, without guessing at a decimal mark."""

from contextlib import suppress

import numpy as np
import pandas as pd

from shipgym.analysis.reading.source import DecimalMark, Source
from shipgym.errors import UsageError

MISSING = {"", "-", "nan", "na", "n/a", "#n/a", "#div/0!", "null", "none", "<na>"}
MISSING |= {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity")}
SIGNS: dict[DecimalMark, tuple[str, str]] = {"point": (".", ","), "comma": (",", ".")}
"""The decimal sign and the thousands sign."""


def tidy_cells(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Stripped text, in which every way to write `no value` is empty."""
    text = cells.astype(object).where(cells.notna(), "").astype(str).str.strip()
    text = text.str.replace("\N{MINUS SIGN}", "-")
    return text.mask(text.str.lower().isin(MISSING), "")


def is_number(text: "pd.Series[str]", mark: DecimalMark | None = None) -> "pd.Series[bool]":
    return text.str.fullmatch("|".join(_pattern(each) for each in ([mark] if mark else SIGNS)))


def to_numbers(cells: "pd.Series[str]", source: Source, usual: DecimalMark | None) -> "pd.Series[float]":
    """Missing values become NaN. `usual` is the mark that settles `1.234`, if the file's kind has one."""
    numbers = _parse(cells, source, usual)
    return numbers.where(np.isfinite(numbers))


def _parse(cells: "pd.Series[str]", source: Source, usual: DecimalMark | None) -> "pd.Series[float]":
    if (source.decimal or usual) == "point" or pd.api.types.is_numeric_dtype(cells):
        # What programs write needs none of the slow checks below.
        with suppress(ValueError):
            return cells.astype(str).astype(float)
    text = tidy_cells(cells)
    text = text[text != ""]
    mark = source.decimal or _decimal_mark(text, source, usual)
    _require(is_number(text, mark), text, source, f"is not a number with a decimal {mark}")
    return _read(text, mark).reindex(cells.index)


def _decimal_mark(text: "pd.Series[str]", source: Source, usual: DecimalMark | None) -> DecimalMark:
    fits_point = is_number(text, "point")
    if fits_point.all() and usual == "point" and not text.str.contains(",").any():
        return "point"
    fits_comma = is_number(text, "comma")
    _require(fits_point | fits_comma, text, source, "is not a number")
    if not (fits_point.all() and fits_comma.all()):
        return "point" if fits_point.sum() >= fits_comma.sum() else "comma"
    doubt = "has a decimal mark or a thousands mark. Say which with --decimal point or --decimal comma"
    _require(~text.str.contains("[.,]"), text, source, doubt)
    return "point"


def _pattern(mark: DecimalMark) -> str:
    decimal, thousands = SIGNS[mark]
    whole = f"[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '\u2019\xa0\u202f][0-9]{{3}})+"
    return f"(?:[+-]?(?:(?:{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?)"


def _read(text: "pd.Series[str]", mark: DecimalMark) -> "pd.Series[float]":
    decimal, _ = SIGNS[mark]
    return text.str.replace(f"[^0-9eE+{decimal}-]", "", regex=True).str.replace(decimal, ".").astype(float)


def _require(holds: "pd.Series[bool]", text: "pd.Series[str]", source: Source, otherwise: str) -> None:
    if not holds.all():
        place = f"{text.index.name} {holds.idxmin()}"
        raise UsageError(f"{source.path}, {place}: {text[~holds].iloc[0][:40]!r} in {text.name} {otherwise}.")
