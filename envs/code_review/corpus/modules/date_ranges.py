"""Find the gaps in imported date ranges

Customers upload statements that each cover a range of dates. The import page now shows what is still
missing. Every range includes both of its ends, and ranges passed in never run backwards.
"""

import calendar
from collections.abc import Iterator
from datetime import date, timedelta

Span = tuple[date, date]
ONE_DAY = timedelta(days=1)


def merge_spans(spans: list[Span], tolerance: int = 0) -> list[Span]:
    """Join ranges that overlap or have at most `tolerance` (0 by default) uncovered days between them.

    The result is in date order. Raise ValueError for a negative tolerance.
    """
    if tolerance < 0:
        raise ValueError("negative tolerance")
    joined: list[Span] = []
    for first, last in sorted(spans):
        if joined and (first - joined[-1][1]).days - 1 <= tolerance:
            joined[-1] = (joined[-1][0], max(joined[-1][1], last))
        else:
            joined.append((first, last))
    return joined


def gaps(spans: list[Span], window: Span) -> list[Span]:
    """List the longest possible ranges within `window` that none of `spans` covers, in date order."""
    cursor, closing = window
    holes = []
    for first, last in merge_spans(spans):
        if last < cursor or first > closing:
            continue
        if first > cursor:
            holes.append((cursor, first - ONE_DAY))
        cursor = last + ONE_DAY
    if cursor <= closing:
        holes.append((cursor, closing))
    return holes


def coverage(spans: list[Span], window: Span) -> float:
    """Return the share of the days in `window` that are covered, from 0 to 1, rounded to 3 decimals."""
    length = (window[1] - window[0]).days + 1
    missing = sum((last - first).days + 1 for first, last in gaps(spans, window))
    return round(1 - missing / length, 3)


def by_month(window: Span) -> Iterator[Span]:
    """Yield the part of `window` that falls in each calendar month, in order."""
    cursor, closing = window
    while cursor <= closing:
        month_end = cursor.replace(day=calendar.monthrange(cursor.year, cursor.month)[1])
        yield cursor, min(month_end, closing)
        cursor = month_end + ONE_DAY
