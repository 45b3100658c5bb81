"""Estimate income tax and withholding for payslips.

Amounts are whole currency units and are never negative. The personal allowance tapers off for high earners,
and withholding is cumulative, so that earlier over- and underpayments correct themselves.
"""

ALLOWANCE = 12_000
TAPER_FROM = 100_000
BANDS = ((120_000, 45), (40_000, 40), (0, 20))


def tax_free_amount(income: int) -> int:
    """Return 12,000, less 1 for every full 2 of `income` above 100,000, but never less than 0."""
    excess = max(0, income - TAPER_FROM)
    return max(0, ALLOWANCE - excess // 2)


def annual_tax(income: int) -> int:
    """Tax the part of `income` above its tax-free amount, rounding the total down.

    The first 40,000 of that part is taxed at 20%, the next 80,000 at 40% and the rest at 45%.
    """
    taxable = income - tax_free_amount(income)
    hundredths = 0
    for threshold, percent in BANDS:
        if taxable > threshold:
            hundredths += (taxable - threshold) * percent
            taxable = threshold
    return hundredths // 100


def effective_rate(income: int) -> float:
    """Return the annual tax as a percentage of `income`, by `round` to 1 decimal; 0.0 for no income."""
    if income == 0:
        return 0.0
    return round(100 * annual_tax(income) / income, 1)


def withholding(payslips: list[int], withheld: int = 0, periods: int = 12) -> int:
    """Return the tax to take from the last of this year's `payslips`; a negative result is a refund.

    The average pay so far is projected over `periods` (12 by default). The tax on that is scaled back
    to the periods gone by. Both steps round down. Tax already `withheld` (0 by default) is subtracted,
    and no more than half of the last payslip, rounded down, is ever taken.
    Raise ValueError if there are no payslips, or more than `periods`.
    """
    elapsed = len(payslips)
    if elapsed == 0 or elapsed > periods:
        raise ValueError("payslips do not fit the tax year")
    projected = sum(payslips) * periods // elapsed
    owed = annual_tax(projected) * elapsed // periods
    return min(owed - withheld, payslips[-1] // 2)
