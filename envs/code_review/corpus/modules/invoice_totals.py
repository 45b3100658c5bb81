"""Compute invoice totals with VAT grouped by rate.

Rounding VAT on every line drifted from the accountant's figures, so it is now rounded once per rate.
All rounding is to two decimal places, with halves going away from zero.
"""

from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

CENT = Decimal("0.01")


class Line(NamedTuple):
    """An invoice line. VAT defaults to 20 percent and the discount to 0 percent."""

    quantity: int
    unit_price: Decimal
    vat_percent: int = 20
    discount_percent: int = 0


def line_net(line: Line) -> Decimal:
    """Return quantity times unit price, less the discount, rounded. A negative quantity is a credit.

    Raise ValueError unless the discount is from 0 to 100 inclusive.
    """
    if not 0 <= line.discount_percent <= 100:
        raise ValueError("discount out of range")
    listed = line.quantity * line.unit_price
    return (listed * (100 - line.discount_percent) / 100).quantize(CENT, ROUND_HALF_UP)


def vat_summary(lines: list[Line]) -> list[tuple[int, Decimal, Decimal]]:
    """Return (rate, summed net, rounded VAT on that sum) for each rate, highest rate first.

    A rate whose lines sum to zero is left out. An invalid line raises ValueError.
    """
    bases: dict[int, Decimal] = {}
    for line in lines:
        bases[line.vat_percent] = bases.get(line.vat_percent, Decimal(0)) + line_net(line)
    rows = []
    for rate in sorted(bases, reverse=True):
        if bases[rate] == 0:
            continue
        vat = (bases[rate] * rate / 100).quantize(CENT, ROUND_HALF_UP)
        rows.append((rate, bases[rate], vat))
    return rows


def amount_due(lines: list[Line], paid: Decimal = Decimal(0)) -> Decimal:
    """Return net plus VAT less `paid` (0 by default), which is negative when we owe the customer.

    A difference of at most 0.02 in either direction is written off and gives 0.
    An invalid line raises ValueError.
    """
    gross = sum((net + vat for _, net, vat in vat_summary(lines)), Decimal(0))
    outstanding = gross - paid
    if abs(outstanding) <= 2 * CENT:
        return Decimal(0)
    return outstanding
