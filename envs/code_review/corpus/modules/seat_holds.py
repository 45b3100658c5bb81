"""Stop the box office from selling a seat twice.

Many threads sell at once, so each method is atomic.
"""

import threading


class BoxOffice:
    """Seats are numbered from 1 to `seats`, and each costs `price`."""

    def __init__(self, seats: int, price: int) -> None:
        self._lock = threading.RLock()
        self._unsold = set(range(1, seats + 1))
        self._price = price
        self._takings = 0

    def buy(self, seat: int) -> bool:
        """Sell the seat if it is unsold, and return whether it was."""
        with self._lock:
            if seat not in self._unsold:
                return False
            self._unsold.discard(seat)
            self._takings += self._price
            return True

    def buy_best(self) -> int:
        """Sell the unsold seat with the lowest number, and return it. Raise LookupError if none is left."""
        with self._lock:
            if not self._unsold:
                raise LookupError("sold out")
            seat = min(self._unsold)
            self.buy(seat)
            return seat

    def refund(self, seat: int) -> bool:
        """Take a seat back and repay its price. Return False if it is unsold."""
        with self._lock:
            if seat in self._unsold:
                return False
            self._unsold.add(seat)
            self._takings -= self._price
            return True

    def house_value(self) -> int:
        """Return the takings plus the price of the unsold seats, which no sale or refund changes."""
        with self._lock:
            potential = len(self._unsold) * self._price
            return self._takings + potential
