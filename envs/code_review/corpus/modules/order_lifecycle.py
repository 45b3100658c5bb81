"""Derive an order's state from its payments and shipments.

The stored status column kept drifting from the facts, so the state is now computed. Money is in cents.
A call that raises changes nothing, and the state is always checked before the arguments.
"""

from enum import Enum


class State(Enum):
    """Where an order stands."""

    UNPAID = "unpaid"
    READY = "ready"
    PART_SHIPPED = "part shipped"
    COMPLETE = "complete"
    CANCELLED = "cancelled"


class TransitionError(Exception):
    """The action is not allowed in the order's state."""


class Order:
    """An order for `units` (at least 1) at `unit_price` each, with nothing paid or shipped at first."""

    def __init__(self, units: int, unit_price: int) -> None:
        self._ordered = units
        self._each = unit_price
        self._received = 0
        self._sent = 0
        self._voided = False

    @property
    def state(self) -> State:
        """Be cancelled once cancelled, else unpaid until paid in full, else go by the units shipped.

        With none shipped the order is ready, with some part shipped, and with all complete.
        """
        if self._voided:
            return State.CANCELLED
        if self._received < self._ordered * self._each:
            return State.UNPAID
        if self._sent == 0:
            return State.READY
        return State.PART_SHIPPED if self._sent < self._ordered else State.COMPLETE

    def pay(self, cents: int) -> int:
        """Take a payment and return what is still due, at least 0. An overpayment stays on the order.

        Raise `TransitionError` unless the order is unpaid, and ValueError unless `cents` is positive.
        """
        if self.state is not State.UNPAID:
            raise TransitionError(self.state)
        if cents <= 0:
            raise ValueError("empty payment")
        self._received += cents
        return max(0, self._ordered * self._each - self._received)

    def ship(self, units: int = 1) -> int:
        """Send `units` (1 by default), or all that remain if fewer, and return how many then remain.

        Raise `TransitionError` unless ready or part shipped, and ValueError if `units` is below 1.
        """
        if self.state not in (State.READY, State.PART_SHIPPED):
            raise TransitionError(self.state)
        if units < 1:
            raise ValueError("empty shipment")
        self._sent = min(self._ordered, self._sent + units)
        return self._ordered - self._sent

    def cancel(self) -> int:
        """Cancel the order and return the refund: all that was paid, less the price of the shipped units.

        A part-shipped order also forfeits a fee of 300, though the refund never falls below 0.
        Raise `TransitionError` if the order is complete or already cancelled.
        """
        if self.state in (State.COMPLETE, State.CANCELLED):
            raise TransitionError(self.state)
        fee = 300 if self._sent > 0 else 0
        self._voided = True
        return max(0, self._received - self._sent * self._each - fee)
