"""Accrue annual leave month by month

Leave is earned as each month closes rather than granted up front. Amounts are in days.
"""

import math
from dataclasses import dataclass

OVERDRAFT = 2.0


def entitlement(service_years: int, weekly_hours: float = 40.0) -> float:
    """Return the days of leave per year, rounded up to a half day.

    Full time earns 24 days, plus 1 for every 2 complete years of service, up to 30 in all. That is scaled
    by `weekly_hours` (40 by default) over 40, and hours above 40 earn nothing more.
    Raise ValueError if either argument is negative.
    """
    if service_years < 0 or weekly_hours < 0:
        raise ValueError("negative service or hours")
    full_time = min(30, 24 + service_years // 2)
    scaled = full_time * min(weekly_hours, 40) / 40
    return math.ceil(scaled * 2) / 2


@dataclass
class LeaveAccount:
    """An employee's leave: `annual` days a year, and a `balance` that starts at 0.0 by default."""

    annual: float
    balance: float = 0.0

    def close_month(self, worked: int = 20, scheduled: int = 20) -> float:
        """Credit a twelfth of `annual`, scaled by `worked` over `scheduled` days, and return the credit.

        Both default to 20, the scale is at most 1, and a month with no scheduled days credits 0.0.
        The credit, and then the new balance, are rounded to 2 decimals.
        """
        if scheduled == 0:
            return 0.0
        credit = round(self.annual / 12 * min(1.0, worked / scheduled), 2)
        self.balance = round(self.balance + credit, 2)
        return credit

    def take(self, requested: float) -> bool:
        """Deduct leave and return True, unless the balance would fall below -2: then only return False.

        The new balance is rounded to 2 decimals before that test. Raise ValueError unless `requested` is a
        positive multiple of 0.5.
        """
        if requested <= 0 or requested % 0.5 != 0:
            raise ValueError("leave is taken in half days")
        afterwards = round(self.balance - requested, 2)
        if afterwards < -OVERDRAFT:
            return False
        self.balance = afterwards
        return True

    def close_year(self, carry_limit: float = 5.0) -> float:
        """Cut the balance to at most `carry_limit` (5 by default); return the days lost, to 2 decimals."""
        forfeited = max(0.0, self.balance - carry_limit)
        self.balance = min(self.balance, carry_limit)
        return round(forfeited, 2)

    def months_until(self, target: float) -> int | None:
        """Count the whole months, at an unrounded twelfth of `annual` each, needed to reach `target`.

        Return 0 if the balance is already there; otherwise None if `annual` is 0.
        """
        if self.balance >= target:
            return 0
        if self.annual == 0:
            return None
        return math.ceil((target - self.balance) * 12 / self.annual)
