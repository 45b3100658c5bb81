"""Generate repayment schedules for instalment loans.

Money is in whole cents. Rates are yearly percentages, never negative, and one twelfth of the rate is charged
each month. Interest is rounded to the nearest cent, halves to even.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple


class Instalment(NamedTuple):
    """One month of a schedule, numbered from 1. `repaid` excludes interest, and `owing` is the debt left."""

    month: int
    interest: int
    repaid: int
    owing: int


def level_payment(principal: int, apr: float, months: int) -> int:
    """Return the annuity payment P * r / (1 - (1 + r) ** -n) for the monthly rate r, rounded up.

    At a rate of 0 it is `principal` over `months`, rounded up.
    Raise ValueError if `principal` or `months` is below 1.
    """
    if principal < 1 or months < 1:
        raise ValueError("nothing to schedule")
    if apr == 0:
        return math.ceil(principal / months)
    monthly = apr / 1200
    return math.ceil(principal * monthly / (1 - (1 + monthly) ** -months))


def amortize(principal: int, apr: float, months: int, extra: int = 0) -> Iterator[Instalment]:
    """Yield the instalments until the debt is gone; raise ValueError as `level_payment` does.

    Each month the level payment plus `extra` (0 by default, never negative) covers the interest on the
    debt, and the rest repays it, though never by more than is owed. The last of the `months` always
    repays all that is left.
    """
    payment = level_payment(principal, apr, months) + extra
    owing = principal
    for month in range(1, months + 1):
        interest = round(owing * apr / 1200)
        repaid = owing if month == months else min(owing, payment - interest)
        owing -= repaid
        yield Instalment(month, interest, repaid, owing)
        if owing == 0:
            return


def overpayment_gain(principal: int, apr: float, months: int, extra: int) -> tuple[int, int]:
    """Return the months and the interest saved by paying `extra` each month; errors are as in `amortize`."""
    plain = [row.interest for row in amortize(principal, apr, months)]
    faster = [row.interest for row in amortize(principal, apr, months, extra)]
    return len(plain) - len(faster), sum(plain) - sum(faster)
