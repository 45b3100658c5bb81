"""Escalate reminders for overdue invoices.

The nightly run sends each unpaid invoice at most one notice, a level above the last one that it received.
Money is in cents.
"""

from dataclasses import dataclass
from datetime import date

DAYS_FOR_LEVEL = (3, 14, 30)
FEE_FOR_LEVEL = (0, 500, 1500)


@dataclass(frozen=True)
class Debt:
    """An unpaid invoice. `level` counts the notices sent so far, 0 by default."""

    ref: str
    cents: int
    due: date
    level: int = 0


def late_interest(cents: int, overdue: int, percent: float = 9.0) -> int:
    """Return simple interest for `overdue` days at `percent` (9 by default) per 360 days.

    It is rounded to the nearest cent, halves to even. Nothing accrues until more than 7 days are overdue,
    but from then on every day counts.
    """
    if overdue <= 7:
        return 0
    return round(cents * percent * overdue / (100 * 360))


def notices(debts: list[Debt], today: date, smallest: int = 200) -> list[tuple[str, int, int]]:
    """Return (ref, new level, amount demanded) for each notice, oldest due date first, ties by ref.

    Levels 1, 2 and 3 need the invoice to be at least 3, 14 and 30 days past due, and there is no level 4.
    Debts below `smallest` (200 by default) are not chased. The demand is the debt, plus late interest at
    the default rate, plus the new level's fee of 0, 500 or 1500. The fee is capped at a quarter of the
    debt, rounded down.
    """
    outbox = []
    for debt in sorted(debts, key=lambda entry: (entry.due, entry.ref)):
        if debt.cents < smallest or debt.level >= len(DAYS_FOR_LEVEL):
            continue
        overdue = (today - debt.due).days
        if overdue < DAYS_FOR_LEVEL[debt.level]:
            continue
        fee = min(FEE_FOR_LEVEL[debt.level], debt.cents // 4)
        outbox.append((debt.ref, debt.level + 1, debt.cents + fee + late_interest(debt.cents, overdue)))
    return outbox


def average_delay(debts: list[Debt], today: date) -> float:
    """Return the mean days past due (0 if not yet due), weighted by amount; 0.0 if nothing is owed."""
    exposure = sum(debt.cents for debt in debts)
    if exposure == 0:
        return 0.0
    return sum(debt.cents * max(0, (today - debt.due).days) for debt in debts) / exposure
