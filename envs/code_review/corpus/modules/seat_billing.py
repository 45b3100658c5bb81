"""Prorate seat changes on a monthly subscription.

Customers add and remove seats in the middle of a billing period and pay only for the days that are left.
All money is in whole cents.
"""

from datetime import date

FREE_SEATS = 2


def billable_seats(seats: int) -> int:
    """Return the seats that are charged for: all but the first 2, and never fewer than 0."""
    return max(0, seats - FREE_SEATS)


def days_left(start: date, end: date, today: date) -> int:
    """Count the days from `today` to `end`, both included, within the period from `start` to `end`.

    Before the period that is all of its days, and after it 0. Raise ValueError if `end` is before `start`.
    """
    if end < start:
        raise ValueError("the period ends before it starts")
    if today > end:
        return 0
    first = max(start, today)
    return (end - first).days + 1


def change_charge(price: int, old_seats: int, new_seats: int, remaining: int, period: int = 30) -> int:
    """Return the charge for a change of seats, with `remaining` of `period` days left (30 by default).

    `price` is per billable seat for a whole period. A charge is rounded up to a cent. A credit is negative,
    and its size is rounded down. A period of 0 days costs nothing.
    """
    if period == 0:
        return 0
    difference = billable_seats(new_seats) - billable_seats(old_seats)
    cents, fraction = divmod(abs(difference) * price * remaining, period)
    if difference < 0:
        return -cents
    return cents + 1 if fraction else cents
