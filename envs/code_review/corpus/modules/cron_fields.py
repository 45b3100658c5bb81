"""Expand cron fields and preview the next run

The schedule editor shows when a report will next be sent. It supports the minute, hour and weekday fields.
"""

from datetime import datetime, timedelta


class CronError(ValueError):
    """A schedule that cannot be read."""


def _number(text: str) -> int:
    """Read a run of digits, or raise `CronError`."""
    if not text.isdecimal():
        raise CronError(f"not a number: {text!r}")
    return int(text)


def expand_field(field: str, lowest: int = 0, highest: int = 59) -> list[int]:
    """List the values that a field selects, ascending and without repeats.

    Values run from `lowest` to `highest` inclusive (0 to 59 by default). A field is comma-separated terms:
    "*" for all values, "a" for one, or "a-b" inclusive. A "/n" suffix takes every nth from the term's first
    value, and "a/n" runs on to `highest`. Raise `CronError` for a malformed number, a step of 0, a backward
    range or a bound outside the allowed values.
    """
    selected: set[int] = set()
    for term in field.split(","):
        span, slash, suffix = term.partition("/")
        stride = _number(suffix) if slash else 1
        if stride == 0:
            raise CronError("the step must be positive")
        if span == "*":
            first, last = lowest, highest
        elif "-" in span:
            left, _, right = span.partition("-")
            first, last = _number(left), _number(right)
        else:
            first = _number(span)
            last = highest if slash else first
        if first < lowest or last > highest or first > last:
            raise CronError(f"out of range: {term!r}")
        selected.update(range(first, last + 1, stride))
    return sorted(selected)


def next_run(schedule: str, after: datetime) -> datetime:
    """Return the first scheduled minute that is strictly later than `after`.

    `schedule` is three fields separated by whitespace: minute (0 to 59), hour (0 to 23) and weekday
    (0 for Sunday to 6 for Saturday). Any other number of fields raises `CronError`.
    """
    fields = schedule.split()
    if len(fields) != 3:
        raise CronError("expected three fields")
    minute_marks = expand_field(fields[0])
    hour_marks = expand_field(fields[1], 0, 23)
    weekdays = expand_field(fields[2], 0, 6)
    upcoming = (after + timedelta(days=offset) for offset in range(8))
    runs = (
        datetime(when.year, when.month, when.day, hour, minute)
        for when in upcoming
        if when.isoweekday() % 7 in weekdays
        for hour in hour_marks
        for minute in minute_marks
    )
    return next(run for run in runs if run > after)
