"""Prevent double bookings of a meeting room

Each room keeps a diary for the day. Times are minutes after midnight, and a meeting runs from its beginning
up to but not including its end.
"""

import math
from bisect import insort

OPENS = 480
CLOSES = 1080
SLOT = 15


class RoomTakenError(Exception):
    """The room is not free at that time."""


class RoomDiary:
    """One day's meetings in a room that is open from 480 to 1080."""

    def __init__(self, turnover: int = 0) -> None:
        """Start empty. Meetings must be at least `turnover` minutes apart (0 by default)."""
        self._turnover = turnover
        self._meetings: list[tuple[int, int]] = []

    def _clashes(self, begin: int, end: int) -> bool:
        """Tell whether a meeting would overlap another or leave less than the turnover between them."""
        return any(
            begin < other_end + self._turnover and other_begin < end + self._turnover
            for other_begin, other_end in self._meetings
        )

    def book(self, begin: int, length: int = 30) -> int:
        """Book `length` minutes (30 by default), rounded up to a multiple of 15, and return the end.

        Raise ValueError if `length` is not positive or the meeting would begin before opening or end after
        closing; failing that, raise `RoomTakenError` if it clashes.
        """
        if length <= 0:
            raise ValueError("a meeting needs a length")
        end = begin + math.ceil(length / SLOT) * SLOT
        if begin < OPENS or end > CLOSES:
            raise ValueError("outside opening hours")
        if self._clashes(begin, end):
            raise RoomTakenError(begin)
        insort(self._meetings, (begin, end))
        return end

    def cancel(self, moment: int) -> int:
        """Cancel the meeting that is running at `moment` and return its length, or 0 if there is none."""
        for begin, end in self._meetings:
            if begin <= moment < end:
                self._meetings.remove((begin, end))
                return end - begin
        return 0

    def first_free(self, slots: int, earliest: int = OPENS) -> int | None:
        """Find the first time when `slots` (at least 1) times 15 minutes could be booked, or None.

        The time is any minute from `earliest` on, which is the opening time by default.
        """
        needed = slots * SLOT
        begin = max(earliest, OPENS)
        for _, other_end in self._meetings:
            if self._clashes(begin, begin + needed):
                begin = max(begin, other_end + self._turnover)
        return begin if begin + needed <= CLOSES else None

    def utilisation(self) -> float:
        """Return the percentage of opening hours taken by meetings, without turnover, unrounded."""
        taken = sum(end - begin for begin, end in self._meetings)
        return 100 * taken / (CLOSES - OPENS)
