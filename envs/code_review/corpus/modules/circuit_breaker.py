"""Put a circuit breaker in front of the search backend

After repeated failures calls are refused for a while, and then trial calls decide whether traffic resumes.
Times are in seconds and never go back.
"""

from enum import Enum

LONGEST_PAUSE = 40
TRIALS_NEEDED = 2


class Phase(Enum):
    """Calls pass while closed, are refused while open, and are trials while half open."""

    CLOSED = "closed"
    OPEN = "open"
    HALF_OPEN = "half open"


class CircuitOpenError(Exception):
    """A call was reported although calls are being refused."""


class Breaker:
    """Starts closed, and opens on `threshold` failures in a row (default 3).

    The first pause is `cooldown` seconds (default 10). Each reopening doubles it, until the breaker closes
    and starts afresh. No pause is longer than 40 seconds.
    """

    def __init__(self, threshold: int = 3, cooldown: int = 10) -> None:
        self._threshold = threshold
        self._cooldown = cooldown
        self._failures = 0
        self._successes = 0
        self._trips = 0
        self._paused_until = 0

    def phase(self, now: int) -> Phase:
        """Return the phase. An open breaker is half open from the very moment its pause ends."""
        if self._trips == 0:
            return Phase.CLOSED
        return Phase.OPEN if now < self._paused_until else Phase.HALF_OPEN

    def _trip(self, now: int) -> int:
        """Open the breaker from `now`, forget the failures and trials so far, and return the pause."""
        pause: int = min(LONGEST_PAUSE, self._cooldown * 2**self._trips)
        self._paused_until = now + pause
        self._trips += 1
        self._failures = 0
        self._successes = 0
        return pause

    def failed(self, now: int) -> int:
        """Report a failure and return the pause that it starts, or 0. One failed trial reopens the breaker.

        Raise `CircuitOpenError`, changing nothing, while open.
        """
        current = self.phase(now)
        if current is Phase.OPEN:
            raise CircuitOpenError
        self._failures += 1
        if current is Phase.HALF_OPEN or self._failures >= self._threshold:
            return self._trip(now)
        return 0

    def succeeded(self, now: int) -> Phase:
        """Report a success and return the resulting phase. Two successful trials in a row close the breaker.

        Raise `CircuitOpenError`, changing nothing, while open.
        """
        current = self.phase(now)
        if current is Phase.OPEN:
            raise CircuitOpenError
        self._failures = 0
        if current is Phase.HALF_OPEN:
            self._successes += 1
            if self._successes >= TRIALS_NEEDED:
                self._trips = 0
        return self.phase(now)
