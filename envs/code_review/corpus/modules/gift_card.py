"""Support reloadable gift cards with a dormancy fee.

Money is in cents, and time is a month number that never goes backwards. Once a card has gone unused for more
than 12 months, each further month costs 150, until the card is empty.
"""

MAX_BALANCE = 50_000
GRACE_MONTHS = 12
DORMANCY_FEE = 150


class GiftCard:
    """A card. Issuing it and every operation that moves money count as use; other calls change nothing."""

    def __init__(self, cents: int, month: int = 0) -> None:
        """Issue the card in `month` (0 by default). Raise ValueError unless 500 <= `cents` <= 50,000."""
        if not 500 <= cents <= MAX_BALANCE:
            raise ValueError("cannot issue that amount")
        self._funds = cents
        self._last_used = month

    def balance(self, month: int) -> int:
        """Return what the card is worth in `month`, after dormancy fees."""
        idle = max(0, month - self._last_used - GRACE_MONTHS)
        return max(0, self._funds - idle * DORMANCY_FEE)

    def _move(self, change: int, month: int) -> None:
        """Settle the fees, add `change` and record the use. A change of 0 does nothing at all."""
        if change == 0:
            return
        self._funds = self.balance(month) + change
        self._last_used = month

    def top_up(self, cents: int, month: int) -> int:
        """Load as much of `cents` as fits within a balance of 50,000, and return the part that did not fit.

        Raise ValueError unless `cents` is positive.
        """
        if cents <= 0:
            raise ValueError("nothing to load")
        loaded = min(cents, MAX_BALANCE - self.balance(month))
        self._move(loaded, month)
        return cents - loaded

    def pay(self, price: int, month: int, partial: bool = True) -> int:
        """Put the card towards `price` (0 or more), and return what is left to pay some other way.

        If `partial` is off (it is on by default), a card that cannot cover the whole price pays nothing.
        """
        covered = min(price, self.balance(month))
        if covered < price and not partial:
            return price
        self._move(-covered, month)
        return price - covered

    def cash_out(self, month: int) -> int:
        """Empty the card and return its balance if that is below 1000; otherwise return 0."""
        remainder = self.balance(month)
        if remainder >= 1000:
            return 0
        self._move(-remainder, month)
        return remainder
