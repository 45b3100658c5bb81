"""Thin out old backups on a daily, weekly and monthly schedule

There is at most one backup a day, identified by its date. Lists of backups come in any order.
"""

from datetime import date, timedelta
from itertools import pairwise


def _monday(taken: date) -> date:
    """Return the Monday on or before `taken`."""
    return taken - timedelta(taken.weekday())


def _month_index(taken: date) -> int:
    """Return a number that goes up by 1 with each calendar month."""
    return taken.year * 12 + taken.month


def retained(
    backups: list[date], today: date, daily: int = 3, weekly: int = 2, monthly: int = 2
) -> list[date]:
    """Return the backups to keep, newest first. Raise ValueError if one is dated after `today`.

    Keep all from the last `daily` days (default 3), the newest of each of the last `weekly` weeks (default 2;
    they begin on Monday), and the newest of each of the last `monthly` calendar months (default 2). The
    current day, week and month count as the first of each. The newest backup of all is always kept.
    """
    kept: list[date] = []
    newer: date | None = None
    for taken in sorted(backups, reverse=True):
        if taken > today:
            raise ValueError("backup from the future")
        if newer is None or (today - taken).days < daily:
            kept.append(taken)
        else:
            weeks_ago = (_monday(today) - _monday(taken)).days // 7
            months_ago = _month_index(today) - _month_index(taken)
            ends_week = _monday(taken) != _monday(newer)
            ends_month = _month_index(taken) != _month_index(newer)
            if (ends_week and weeks_ago < weekly) or (ends_month and months_ago < monthly):
                kept.append(taken)
        newer = taken
    return kept


def longest_gap(backups: list[date]) -> int:
    """Return the most days without a backup strictly between two consecutive ones; 0 with fewer than two."""
    return max(((later - earlier).days - 1 for earlier, later in pairwise(sorted(backups))), default=0)


def restore_point(backups: list[date], wanted: date, slack: int = 7) -> date | None:
    """Return the newest backup on or before `wanted` and at most `slack` days (default 7) older, or None."""
    for taken in sorted(backups, reverse=True):
        if 0 <= (wanted - taken).days <= slack:
            return taken
    return None
