"""Add status levels and point expiry to loyalty accounts.

Points are kept in lots so that the oldest are spent first. Time is a day number that never goes backwards,
and a lot earned on day d can be used up to and including day d + 364.
"""

from collections import deque

LOT_LIFETIME = 365


class LoyaltyAccount:
    """One member's points. A new account has none."""

    def __init__(self) -> None:
        self._lots: deque[tuple[int, int]] = deque()
        self._earned = 0

    @property
    def multiplier(self) -> float:
        """Be 1.0 at first, 1.25 once 500 points have ever been earned, and 1.5 once 2000 have."""
        if self._earned >= 2000:
            return 1.5
        if self._earned >= 500:
            return 1.25
        return 1.0

    def earn(self, cents: int, today: int) -> int:
        """Award and return one point per full 100 `cents`, times the multiplier held before, rounded down.

        Raise ValueError if `cents` is negative.
        """
        if cents < 0:
            raise ValueError("negative spend")
        points = int(cents // 100 * self.multiplier)
        self._lots.append((today + LOT_LIFETIME, points))
        self._earned += points
        return points

    def balance(self, today: int) -> int:
        """Return the points that can be used `today`."""
        return sum(points for lapses, points in self._lots if lapses > today)

    def redeem(self, wanted: int, today: int) -> bool:
        """Spend `wanted` usable points, oldest first, and return True.

        Change nothing and return False if `wanted` is below 50 or above the balance.
        """
        if wanted < 50 or wanted > self.balance(today):
            return False
        while wanted > 0:
            lapses, points = self._lots.popleft()
            if lapses <= today:
                continue
            if points > wanted:
                self._lots.appendleft((lapses, points - wanted))
            wanted -= points
        return True

    def at_risk(self, today: int, horizon: int = 30) -> int:
        """Count the points usable `today` but not `horizon` days later (30 by default, never negative)."""
        return self.balance(today) - self.balance(today + horizon)
