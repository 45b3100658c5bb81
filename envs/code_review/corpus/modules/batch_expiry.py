"""Ship perishable batches in order of expiry.

The cold room hands out the batch that expires first, while honouring the shelf life that a customer asks for.
A batch is still good on its expiry date.
"""

from datetime import date, timedelta


class ShortageError(Exception):
    """There is not enough stock with the required shelf life."""


class ColdRoom:
    """The stock of one product, empty at first. Deliveries with the same expiry date form one batch."""

    def __init__(self) -> None:
        self._batches: dict[date, int] = {}
        self._shipped = 0
        self._binned = 0

    def receive(self, units: int, expiry: date) -> int:
        """Add a delivery and return the size of its batch. Raise ValueError unless `units` is positive."""
        if units <= 0:
            raise ValueError("empty delivery")
        self._batches[expiry] = self._batches.get(expiry, 0) + units
        return self._batches[expiry]

    def ship(self, units: int, today: date, min_life: int = 2) -> list[tuple[date, int]]:
        """Remove `units` (0 or more) and return (expiry, units taken) per batch touched, earliest first.

        Only batches that expire at least `min_life` days (2 by default) after `today` qualify.
        If they hold too little, raise `ShortageError` and change nothing.
        """
        cutoff = today + timedelta(days=min_life)
        usable = sorted(expiry for expiry in self._batches if expiry >= cutoff)
        if sum(self._batches[expiry] for expiry in usable) < units:
            raise ShortageError(units)
        self._shipped += units
        picks = []
        for expiry in usable:
            taken = min(units, self._batches[expiry])
            if taken == 0:
                continue
            self._batches[expiry] -= taken
            units -= taken
            picks.append((expiry, taken))
        return picks

    def discard_expired(self, today: date) -> int:
        """Throw away all batches that expired before `today`, and return the number of units lost."""
        spoiled = [expiry for expiry in self._batches if expiry < today]
        lost = sum(self._batches.pop(expiry) for expiry in spoiled)
        self._binned += lost
        return lost

    def waste_percent(self) -> float:
        """Return discarded units as a percentage of those shipped or discarded, by `round` to 1 decimal.

        It is 0.0 until something has left the room.
        """
        gone = self._shipped + self._binned
        return round(100 * self._binned / gone, 1) if gone else 0.0
