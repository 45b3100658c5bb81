"""Reads dates as Jira writes them, and as a spreadsheet writes them back."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

_WITH_A_NAME = ("%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_IN_NUMBERS = re.compile(r"(\d{1,4})[-/.](\d{1,2})[-/.](\d{2,4}|\d)(?!\d)")
_SERIAL = re.compile(r"([3-6]\d{4})([.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)


def shows_day_first(texts: Iterable[str]) -> bool | None:
    """None, unless some date such as 25/03/2026 settles it and none says otherwise."""
    pairs = [(int(found[1]), int(found[2])) for text in texts if (found := _IN_NUMBERS.match(text))]
    votes = {first > 12 for first, second in pairs if 12 < max(first, second) <= 31}
    return votes.pop() if len(votes) == 1 else None


def read_date(text: str, day_first: bool | None) -> date:
    """The time of day is ignored."""
    if found := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(int(found[1]))
    if found := _IN_NUMBERS.match(text):
        first, second, last = map(int, found.groups())
        if len(found[1]) == 4:
            year, month, day = first, second, last
        elif day_first is None and first != second and max(first, second) <= 12:
            raise ValueError("could have its day or its month first: give --day-first or --month-first")
        else:
            year = last if last > 99 else 2000 + last
            day, month = (
                (first, second) if (first > 12 if day_first is None else day_first) else (second, first)
            )
        with suppress(ValueError):
            return date(year, month, day)
    for pattern in _WITH_A_NAME:
        with suppress(ValueError):
            return datetime.strptime(" ".join(re.findall(r"\w+", text)[:3]), pattern).date()
    raise ValueError("is not a date such as 12/Mar/26 or 2026-03-12")
