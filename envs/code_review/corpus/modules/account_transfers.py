"""Let transfers between different accounts run in parallel.

Each account gets its own lock in place of the one for the whole bank. Every method is atomic, and any
thread may call it.
"""

import threading


class Bank:
    """Accounts numbered from 0, with balances in cents."""

    def __init__(self, opening: list[int]) -> None:
        self._cents = list(opening)
        self._locks = [threading.Lock() for _ in opening]

    def deposit(self, account: int, amount: int) -> None:
        """Add `amount` to the account."""
        with self._locks[account]:
            self._cents[account] += amount

    def withdraw(self, account: int, amount: int) -> bool:
        """Take `amount` from the account, unless that would overdraw it. Return whether it was taken."""
        with self._locks[account]:
            if self._cents[account] < amount:
                return False
            self._cents[account] -= amount
            return True

    def transfer(self, payer: int, payee: int, amount: int) -> None:
        """Move `amount` between two different accounts. Raise ValueError if `payer` has less than that."""
        low, high = sorted((payer, payee))
        with self._locks[low], self._locks[high]:
            if self._cents[payer] < amount:
                raise ValueError("insufficient funds")
            self._cents[payer] -= amount
            self._cents[payee] += amount

    def combined(self, one: int, other: int) -> int:
        """Return what two different accounts hold together, never counting a transfer half made."""
        low, high = sorted((one, other))
        with self._locks[low], self._locks[high]:
            return self._cents[low] + self._cents[high]

    def balance(self, account: int) -> int:
        """Return the account's balance."""
        with self._locks[account]:
            return self._cents[account]
