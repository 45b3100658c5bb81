"""Accrue sales commission with an accelerator and a draw.

Reps earn a higher rate on revenue above their quota. They are guaranteed a draw each period, and whatever
the company advances to meet it is recovered from later periods. Money is in whole dollars.
"""

from typing import NamedTuple

BASE_PERCENT = 6
BOOSTED_PERCENT = 10


class Statement(NamedTuple):
    """A period's commission, the amount paid out, and the advance still owed afterwards."""

    commission: int
    payout: int
    owed: int


class CommissionPlan:
    """One rep's plan, starting with no revenue and no advance. The `draw` defaults to 500."""

    def __init__(self, quota: int, draw: int = 500) -> None:
        self._target = quota
        self._guarantee = draw
        self._revenue = 0
        self._advance = 0

    def book(self, deal: int, share: int = 100) -> int:
        """Credit `share` percent (100 by default) of `deal`, and return the period's revenue so far.

        A negative deal is a clawback and can make the revenue negative. The size of the credit is rounded
        down either way. Raise ValueError unless `share` is from 1 to 100 inclusive.
        """
        if share < 1 or share > 100:
            raise ValueError("share out of range")
        portion = abs(deal) * share // 100
        self._revenue += -portion if deal < 0 else portion
        return self._revenue

    def attainment(self) -> float | None:
        """Return the period's revenue over the quota, by `round` to 2 decimals; None for a quota of 0."""
        if self._target == 0:
            return None
        return round(self._revenue / self._target, 2)

    def settle(self) -> Statement:
        """End the period. Positive revenue is reset to 0, and negative revenue carries over and earns 0.

        Commission is 6% of revenue up to the quota plus 10% of the rest, with the sum rounded down.
        The payout is the commission less the advance owed, but at least the draw. The advance then grows by
        what the payout exceeds the commission by, or shrinks by what it falls short.
        """
        eligible = max(0, self._revenue)
        within = min(eligible, self._target)
        commission = (within * BASE_PERCENT + (eligible - within) * BOOSTED_PERCENT) // 100
        payout = max(self._guarantee, commission - self._advance)
        self._advance += payout - commission
        self._revenue -= eligible
        return Statement(commission, payout, self._advance)
