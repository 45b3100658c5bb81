"""Price metered usage by graduated or volume tiers.

A price list is a list of (first unit, cents per unit) pairs. Units are counted from 1, each tier runs up to
the unit before the next tier's first, and the last tier has no end.
"""

import math
from bisect import bisect_right
from itertools import pairwise

Tiers = list[tuple[int, float]]


def _starts(tiers: Tiers) -> list[int]:
    """Return the first units. Raise ValueError unless there are some, beginning at 1 and strictly rising."""
    firsts = [tier[0] for tier in tiers]
    if not firsts or firsts[0] != 1:
        raise ValueError("the first tier must start at unit 1")
    if any(low >= high for low, high in pairwise(firsts)):
        raise ValueError("tiers must rise")
    return firsts


def graduated_cost(tiers: Tiers, used: int) -> float:
    """Charge each of the `used` units (0 or more) at its own tier's price. Bad tiers raise ValueError."""
    cost = 0.0
    for index in reversed(range(len(_starts(tiers)))):
        opening, price = tiers[index]
        if used < opening:
            continue
        cost += (used - opening + 1) * price
        used = opening - 1
    return cost


def volume_cost(tiers: Tiers, used: int) -> float:
    """Charge all `used` units (0 or more) at the price of the last one. Bad tiers raise ValueError."""
    reached = bisect_right(_starts(tiers), used)
    return used * tiers[reached - 1][1]


def monthly_bill(tiers: Tiers, used: int, included: int = 0, minimum: int = 100) -> int:
    """Bill the units beyond the `included` ones (0 by default) by the cheaper of the two methods.

    The bill is rounded up to a cent and is at least `minimum` (100 by default). With no units to bill it
    is 0 and the tiers are not looked at; otherwise bad tiers raise ValueError.
    """
    billable = used - included
    if billable <= 0:
        return 0
    cheaper = min(graduated_cost(tiers, billable), volume_cost(tiers, billable))
    return max(minimum, math.ceil(cheaper))
