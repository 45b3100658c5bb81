"""Pay daily and weekly overtime from timesheets.

Hours are split into regular, time-and-a-half and double time. An hour that already counts as daily
overtime does not count towards the weekly limit.
"""

from typing import NamedTuple

DAILY_LIMIT = 8.0
DOUBLE_AFTER = 12.0


class Hours(NamedTuple):
    """A week's hours by pay class."""

    regular: float
    overtime: float
    double: float


def shift_hours(clock_in: int, clock_out: int, meal: int = 30) -> float:
    """Return the paid hours between two minutes of the day, to the nearest quarter of an hour.

    If `clock_out` is before `clock_in` the shift ran past midnight; equal times mean no work. A shift of more
    than 360 minutes loses `meal` unpaid minutes (30 by default) before the rounding.
    """
    length = clock_out - clock_in
    if length < 0:
        length += 24 * 60
    if length > 360:
        length -= meal
    return round(length / 15) / 4


def classify(week: list[float], weekly_limit: float = 40.0) -> Hours:
    """Sort the hours of each day in `week` into pay classes.

    A day's first 8 hours are regular, its next 4 overtime and the rest double. Regular hours beyond
    `weekly_limit` (40 by default) become overtime.
    Raise ValueError for more than 7 days, or a day outside 0 to 24 hours inclusive.
    """
    if len(week) > 7:
        raise ValueError("too many days")
    regular = overtime = double = 0.0
    for worked in week:
        if worked < 0 or worked > 24:
            raise ValueError("impossible hours")
        regular += min(worked, DAILY_LIMIT)
        overtime += max(0.0, min(worked, DOUBLE_AFTER) - DAILY_LIMIT)
        double += max(0.0, worked - DOUBLE_AFTER)
    surplus = max(0.0, regular - weekly_limit)
    return Hours(regular - surplus, overtime + surplus, double)


def gross_pay(hours: Hours, wage: int) -> int:
    """Pay the three classes at 1, 1.5 and 2 times `wage` cents an hour; round the sum, halves to even."""
    weighted = hours.regular + 1.5 * hours.overtime + 2 * hours.double
    return round(weighted * wage)
