"""Add a double-entry ledger with period closing.

An entry maps account names to cents: debits are positive and credits negative. Nothing is ever deleted,
so a mistake is undone by posting its opposite.
"""


class PeriodClosedError(Exception):
    """The day belongs to a closed period."""


class Ledger:
    """A journal that starts empty, with day 1 as the first open day. A call that raises changes nothing."""

    def __init__(self) -> None:
        self._journal: list[tuple[int, dict[str, int]]] = []
        self._undone: set[int] = set()
        self._closed_through = 0

    def post(self, day: int, legs: dict[str, int]) -> int:
        """Record an entry and return its number, counting from 1.

        Raise `PeriodClosedError` if `day` is closed, then ValueError if there are fewer than 2 legs
        or they do not sum to 0.
        """
        if day <= self._closed_through:
            raise PeriodClosedError(day)
        if len(legs) < 2 or sum(legs.values()) != 0:
            raise ValueError("unbalanced entry")
        self._journal.append((day, dict(legs)))
        return len(self._journal)

    def undo(self, number: int) -> int:
        """Post the opposite of an entry and return the new entry's number.

        It is dated like the original, or on the first open day if that is later.
        Raise KeyError if there is no such entry or it was undone before.
        """
        if not 1 <= number <= len(self._journal) or number in self._undone:
            raise KeyError(number)
        day, legs = self._journal[number - 1]
        self._undone.add(number)
        opposite = {account: -cents for account, cents in legs.items()}
        return self.post(max(day, self._closed_through + 1), opposite)

    def close(self, day: int) -> None:
        """Close all days up to and including `day`. Closed days never reopen."""
        self._closed_through = max(self._closed_through, day)

    def trial_balance(self, as_of: int | None = None) -> list[tuple[str, int]]:
        """List (account, balance) over entries dated on or before `as_of`, or over all by default.

        Zero balances are left out. The largest in size comes first, whatever its sign; ties go by name.
        """
        totals: dict[str, int] = {}
        for day, legs in self._journal:
            if as_of is not None and day > as_of:
                continue
            for account, cents in legs.items():
                totals[account] = totals.get(account, 0) + cents
        rows = [(account, cents) for account, cents in totals.items() if cents != 0]
        return sorted(rows, key=lambda row: (-abs(row[1]), row[0]))
