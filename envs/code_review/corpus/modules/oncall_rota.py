"""Add cover to the on-call rota

People take shifts in turn and can now cover single days for each other. Days are numbered, and the rota
begins on day 0.
"""

from collections import Counter


class Rota:
    """A repeating rota with day-by-day overrides."""

    def __init__(self, people: list[str], shift_days: int = 7) -> None:
        """Give each of the distinct `people` (at least one) `shift_days` in turn (positive, by default 7)."""
        self._people = list(people)
        self._shift_days = shift_days
        self._overrides: dict[int, str] = {}

    def on_call(self, day: int) -> str:
        """Name who is on call: the cover if any, else whoever's turn it is. Raise ValueError before day 0."""
        if day < 0:
            raise ValueError("the rota has not begun")
        turn = day // self._shift_days
        return self._overrides.get(day, self._people[turn % len(self._people)])

    def backup(self, day: int) -> str | None:
        """Name the person listed after whoever is `on_call`, wrapping round.

        A rota of one person returns None for any day.
        """
        if len(self._people) < 2:
            return None
        place = self._people.index(self.on_call(day))
        return self._people[(place + 1) % len(self._people)]

    def cover(self, person: str, first: int, length: int = 1) -> int:
        """Put `person` on call for `length` days (1 by default) from `first`.

        Return on how many of those days someone else had been on call.
        Raise KeyError for someone not on the rota; failing that, ValueError unless `length` is 1 to 14
        inclusive and `first` is at least 0.
        """
        if person not in self._people:
            raise KeyError(person)
        if not 1 <= length <= 14:
            raise ValueError("cover lasts 1 to 14 days")
        changed = 0
        for day in range(first, first + length):
            if self.on_call(day) != person:
                self._overrides[day] = person
                changed += 1
        return changed

    def next_duty(self, person: str, after: int) -> int | None:
        """Return the first of the 10 days following `after` (at least 0) with `person` on call, or None."""
        for day in range(after + 1, after + 11):
            if self.on_call(day) == person:
                return day
        return None

    def imbalance(self, horizon: int) -> float:
        """Return how far the most uneven load in the first `horizon` days is from an equal share.

        That is the largest difference, either way, between a person's days on call and the equal share,
        divided by that share and rounded to 2 decimals. It is 0.0 if `horizon` is not positive.
        """
        if horizon <= 0:
            return 0.0
        load = Counter(self.on_call(day) for day in range(horizon))
        fair = horizon / len(self._people)
        return round(max(abs(load[person] - fair) for person in self._people) / fair, 2)
