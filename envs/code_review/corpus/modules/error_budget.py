"""Report error budgets and burn rates for availability objectives

An objective is a percentage such as 99.9, given as a Decimal so that budgets come out exact.
Traffic is a list of hourly (requests, failures) pairs, oldest first.
"""

import math
from decimal import Decimal
from fractions import Fraction

Traffic = list[tuple[int, int]]


def _tolerated(objective: Decimal) -> Fraction:
    """Return the share of requests that may fail.

    Raise ValueError unless `objective` is strictly between 0 and 100. Every function here checks this first.
    """
    if not 0 < objective < 100:
        raise ValueError("objective out of range")
    return 1 - Fraction(objective) / 100


def downtime_minutes(objective: Decimal, period_days: int = 30) -> int:
    """Return the minutes of total outage allowed in `period_days` (default 30), rounded down."""
    return math.floor(_tolerated(objective) * period_days * 24 * 60)


def failures_left(objective: Decimal, traffic: Traffic) -> int:
    """Return the failures allowed for this traffic, rounded down, less those seen. It may be negative."""
    allowed = math.floor(_tolerated(objective) * sum(hour[0] for hour in traffic))
    return allowed - sum(hour[1] for hour in traffic)


def burn_rate(objective: Decimal, traffic: Traffic, span: int = 1) -> float:
    """Divide the failure share of the last `span` hours (positive, default 1) by the tolerated share.

    Use all hours if there are fewer, and round to 2 decimals. Without requests the rate is 0.0.
    """
    share = _tolerated(objective)
    recent = traffic[-span:]
    attempted = sum(hour[0] for hour in recent)
    if attempted == 0:
        return 0.0
    failed = sum(hour[1] for hour in recent)
    return round(float(failed / (attempted * share)), 2)


def escalation(objective: Decimal, traffic: Traffic) -> str:
    """Return "page" if `burn_rate` is at least 6 over both the last hour and the last 3 hours.

    Otherwise return "freeze" if `failures_left` is negative, else "ticket" if the 3-hour rate is above 1,
    else "ok".
    """
    sustained = burn_rate(objective, traffic, 3)
    if min(burn_rate(objective, traffic), sustained) >= 6:
        return "page"
    if failures_left(objective, traffic) < 0:
        return "freeze"
    return "ticket" if sustained > 1 else "ok"
