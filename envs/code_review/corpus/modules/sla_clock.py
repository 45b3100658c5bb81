"""Run support SLA clocks in office hours only

A ticket's clock counts from 09:00 to 17:00 every day, and stops while we wait for the customer. Times are
minutes since midnight of day 0, and never go backwards from one call to the next.
"""

from enum import Enum

DAY = 1440
DESK_OPENS = 540
DESK_MINUTES = 480
TARGETS = {"urgent": 60, "high": 240}


class Standing(Enum):
    """How a ticket is doing against its target."""

    ON_TRACK = "on track"
    AT_RISK = "at risk"
    BREACHED = "breached"


def office_minutes(moment: int) -> int:
    """Count the office minutes between time 0 and `moment`."""
    whole_days, into_day = divmod(moment, DAY)
    return whole_days * DESK_MINUTES + min(DESK_MINUTES, max(0, into_day - DESK_OPENS))


class SlaClock:
    """The clock of one ticket."""

    def __init__(self, opened: int, priority: str = "normal") -> None:
        """Start running at `opened`.

        The target is 60 office minutes for "urgent", 240 for "high" and 960 for any other priority, such as
        the default "normal".
        """
        self._target = TARGETS.get(priority, 960)
        self._banked = 0
        self._since: int | None = opened

    def used(self, now: int) -> int:
        """Return the office minutes for which the clock has run up to `now`."""
        if self._since is None:
            return self._banked
        return self._banked + office_minutes(now) - office_minutes(self._since)

    def pause(self, now: int) -> int:
        """Stop the clock and return the minutes used. Raise RuntimeError if it is already stopped."""
        if self._since is None:
            raise RuntimeError("already paused")
        self._banked = self.used(now)
        self._since = None
        return self._banked

    def resume(self, now: int) -> bool:
        """Restart a stopped clock and return True. A running clock is left alone, returning False."""
        if self._since is not None:
            return False
        self._since = now
        return True

    def standing(self, now: int) -> Standing:
        """Report `BREACHED` above the target, else `AT_RISK` from 75% of it inclusive, else `ON_TRACK`."""
        ratio = self.used(now) / self._target
        if ratio > 1:
            return Standing.BREACHED
        return Standing.AT_RISK if ratio >= 0.75 else Standing.ON_TRACK

    def due_at(self, now: int) -> int | None:
        """Return the earliest time at which the target will be used up, which may be exactly 17:00.

        Return None while the clock is stopped, and otherwise `now` if the target is already used up.
        """
        if self._since is None:
            return None
        left = self._target - self.used(now)
        if left <= 0:
            return now
        whole_days, extra = divmod(office_minutes(now) + left - 1, DESK_MINUTES)
        return whole_days * DAY + DESK_OPENS + extra + 1
