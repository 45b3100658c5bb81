"""Count deadlines in business days

Review deadlines should not land on days when the office is shut. A business day is a Monday to Friday on
which none of the given holidays is observed.
"""

import calendar
from datetime import date, timedelta
from enum import Enum


class Roll(Enum):
    """Where a date goes if it is not a business day."""

    FOLLOWING = "following"
    PRECEDING = "preceding"
    SAME_MONTH = "same month"


def observed(holiday: date) -> date:
    """Move a Saturday holiday to the Friday before and a Sunday one to the Monday after; others stay."""
    return holiday + timedelta(days={5: -1, 6: 1}.get(holiday.weekday(), 0))


def is_open(when: date, holidays: list[date]) -> bool:
    """Tell whether `when` is a business day."""
    return when.weekday() < 5 and all(observed(holiday) != when for holiday in holidays)


def shift(origin: date, holidays: list[date], amount: int = 1) -> date:
    """Move by `amount` business days (1 by default), backwards if negative. With 0, return `origin` as is."""
    stride = timedelta(days=-1 if amount < 0 else 1)
    to_go = abs(amount)
    current = origin
    while to_go > 0:
        current += stride
        if is_open(current, holidays):
            to_go -= 1
    return current


def adjust(when: date, holidays: list[date], rule: Roll = Roll.FOLLOWING) -> date:
    """Leave a business day alone, and roll any other date.

    `FOLLOWING` (the default) takes the next business day and `PRECEDING` the previous one. `SAME_MONTH` takes
    the next unless that is in another month, and then the previous.
    """
    if is_open(when, holidays):
        return when
    later = shift(when, holidays)
    if rule is Roll.PRECEDING or (rule is Roll.SAME_MONTH and later.month != when.month):
        return shift(when, holidays, -1)
    return later


def days_between(origin: date, target: date, holidays: list[date]) -> int:
    """Count the business days after the earlier date, up to and including the later one.

    The count is negative if `target` is before `origin`.
    """
    earlier = min(origin, target)
    distance = abs((target - origin).days)
    total = sum(is_open(earlier + timedelta(days=offset), holidays) for offset in range(1, distance + 1))
    return -total if target < origin else total


def last_open_day(when: date, holidays: list[date]) -> date:
    """Return the last business day that is not after the end of the month of `when`."""
    _, month_length = calendar.monthrange(when.year, when.month)
    return adjust(when.replace(day=month_length), holidays, Roll.PRECEDING)
