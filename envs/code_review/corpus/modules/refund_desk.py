"""Track partial refunds against a purchase.

Refunds are worked out on the cumulative number of returned units, so the cents add up to the price paid
however the returns are split. Money is in whole cents.
"""

RETURN_WINDOW = 30
FREE_WINDOW = 14


class RefundDeniedError(Exception):
    """The return came too late."""


class Purchase:
    """Identical units bought for one total, with shipping charged on top."""

    def __init__(self, units: int, total: int, shipping: int = 0) -> None:
        """Start with nothing returned. `shipping` defaults to 0. Raise ValueError if `units` is below 1."""
        if units < 1:
            raise ValueError("a purchase needs at least one unit")
        self._bought = units
        self._price = total
        self._postage = shipping
        self._returned = 0
        self._paid_back = 0

    def _worth(self, units: int) -> int:
        """Return the share of the total that belongs to `units`, rounded down."""
        return self._price * units // self._bought

    def returnable(self) -> int:
        """Return how many units the customer still has."""
        return self._bought - self._returned

    def refund(self, units: int, age: int, faulty: bool = False) -> int:
        """Take back `units` at `age` days after delivery, and return the amount paid back.

        That is the growth in the worth of all returned units. After day 14 a fee of 15% of it, rounded
        down, is kept. The return that brings back the last unit also gets the shipping, free of any fee.
        Raise ValueError unless `units` is from 1 to what is returnable, then `RefundDeniedError` after
        day 30. Goods that are `faulty` (by default they are not) have no deadline and no fee.
        """
        if units < 1 or units > self.returnable():
            raise ValueError("cannot return that many units")
        if age > RETURN_WINDOW and not faulty:
            raise RefundDeniedError(age)
        amount = self._worth(self._returned + units) - self._worth(self._returned)
        if age > FREE_WINDOW and not faulty:
            amount -= amount * 15 // 100
        self._returned += units
        if self._returned == self._bought:
            amount += self._postage
        self._paid_back += amount
        return amount

    def refunded_share(self) -> float:
        """Return all refunds as a fraction of total plus shipping, or 0.0 if that sum is 0."""
        charged = self._price + self._postage
        if charged == 0:
            return 0.0
        return self._paid_back / charged
