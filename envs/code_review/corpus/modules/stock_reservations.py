"""Hold stock for carts during checkout.

A cart's hold keeps units away from other shoppers until it is paid for or runs out. Time is in seconds and
never goes backwards. A hold is over at the very moment of its deadline.
"""

from dataclasses import dataclass


@dataclass
class _Hold:
    """Units set aside until a deadline."""

    units: int
    deadline: int


class Shelf:
    """The stock of one product."""

    def __init__(self, on_hand: int, ttl: int = 600) -> None:
        """Start with `on_hand` units and no holds. Holds last `ttl` seconds, 600 by default."""
        self._stock = on_hand
        self._duration = ttl
        self._holds: dict[str, _Hold] = {}

    def _held_by(self, cart: str, now: int) -> int:
        """Return the units in the cart's live hold, or 0 if it has none."""
        hold = self._holds.get(cart)
        if hold is None or hold.deadline <= now:
            return 0
        return hold.units

    def available(self, now: int) -> int:
        """Return the stock that is not in a live hold, never less than 0."""
        return max(0, self._stock - sum(self._held_by(cart, now) for cart in self._holds))

    def reserve(self, cart: str, units: int, now: int) -> bool:
        """Replace the cart's hold with a fresh one for `units`, and return True.

        If the increase over its live hold is more than is available, change nothing and return False.
        Raise ValueError if `units` is below 1.
        """
        if units < 1:
            raise ValueError("nothing to reserve")
        increase = units - self._held_by(cart, now)
        if increase > self.available(now):
            return False
        self._holds[cart] = _Hold(units, now + self._duration)
        return True

    def checkout(self, cart: str, now: int) -> int:
        """End the cart's hold, take its units out of stock as far as the stock goes, and return how many.

        Raise LookupError if the cart has no live hold.
        """
        held = self._held_by(cart, now)
        if held == 0:
            raise LookupError(cart)
        del self._holds[cart]
        sold = min(held, self._stock)
        self._stock -= sold
        return sold

    def recount(self, counted: int) -> int:
        """Set the stock to `counted` (0 or more), keeping all holds; return the size of the discrepancy."""
        drift = abs(counted - self._stock)
        self._stock = counted
        return drift
