"""Lock accounts after repeated failed logins

Too many wrong passwords in a short time lock an account, for longer each time. Times are in seconds, are
never negative and never go backwards.
"""

import math
from dataclasses import dataclass, field

FIRST_LOCK = 30
LONGEST_LOCK = 100


@dataclass
class _History:
    """What is remembered of one user: at first no failures and no locks."""

    failures: list[float] = field(default_factory=list)
    strikes: int = 0
    locked_until: float = 0.0


class LoginGuard:
    """Track failed logins for each user separately."""

    def __init__(self, allowed: int = 3, window: float = 60.0) -> None:
        """Lock at `allowed` failures (3 by default) less than `window` seconds old (60 by default)."""
        self._allowed = allowed
        self._window = window
        self._users: dict[str, _History] = {}

    def wait_time(self, user: str, now: float) -> int:
        """Return the seconds left of the user's lock, rounded up; 0 from the instant it ends, or if none."""
        if user not in self._users:
            return 0
        return max(0, math.ceil(self._users[user].locked_until - now))

    def attempts_left(self, user: str, now: float) -> int:
        """Return how many more failures at `now` would lock the user, or 0 while locked."""
        if self.wait_time(user, now) > 0:
            return 0
        return self._allowed - len(self._recent(user, now))

    def _recent(self, user: str, now: float) -> list[float]:
        """List the user's remembered failures that are less than the window old."""
        history = self._users.get(user, _History())
        return [moment for moment in history.failures if now - moment < self._window]

    def record_failure(self, user: str, now: float) -> bool:
        """Note a wrong password and tell whether the user is now locked. Failures while locked are ignored.

        Locking forgets the failures. A first lock lasts 30 seconds and each later one twice as long as the
        one before, up to 100.
        """
        if self.wait_time(user, now) > 0:
            return True
        history = self._users.setdefault(user, _History())
        history.failures = [*self._recent(user, now), now]
        if len(history.failures) < self._allowed:
            return False
        history.locked_until = now + min(LONGEST_LOCK, FIRST_LOCK * 2**history.strikes)
        history.strikes += 1
        history.failures = []
        return True

    def record_success(self, user: str, now: float) -> int:
        """Forget the user's failures and past locks, and return how many failures were recent.

        Raise PermissionError, changing nothing, while the user is locked.
        """
        if self.wait_time(user, now) > 0:
            raise PermissionError(user)
        forgiven = len(self._recent(user, now))
        self._users.pop(user, None)
        return forgiven
