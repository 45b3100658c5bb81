"""Throttle API clients with a token bucket

Tokens flow in continuously, fractions included, up to the bucket's capacity. Times are in seconds.
"""

import math


class TokenBucket:
    """A bucket that is full at time 0. Every method that is given `now` refills it first."""

    def __init__(self, capacity: int, rate: float = 1.0) -> None:
        """Gain `rate` tokens a second (default 1).

        Raise ValueError if `capacity` is below 1 or `rate` is negative.
        """
        if capacity < 1 or rate < 0:
            raise ValueError("invalid bucket")
        self._capacity = capacity
        self._rate = rate
        self._tokens = float(capacity)
        self._updated = 0.0

    def _refill(self, now: float) -> None:
        """Add the tokens earned since the latest time seen. An earlier `now` changes nothing."""
        if now < self._updated:
            return
        earned = (now - self._updated) * self._rate
        self._tokens = min(float(self._capacity), self._tokens + earned)
        self._updated = now

    def available(self, now: float) -> int:
        """Return the number of tokens held, rounded down."""
        self._refill(now)
        return math.floor(self._tokens)

    def acquire(self, now: float, cost: int = 1) -> bool:
        """Spend `cost` tokens (default 1) if at least that many are held, and say whether they were spent.

        After refilling, raise ValueError if `cost` is below 1.
        """
        self._refill(now)
        if cost < 1:
            raise ValueError("cost must be positive")
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True

    def retry_after(self, now: float, cost: int) -> int | None:
        """Return the seconds of refill needed to hold `cost` tokens, rounded up: 0 if they are there.

        Return None if that can never happen, because of the capacity or a rate of 0.
        """
        self._refill(now)
        shortfall = cost - self._tokens
        if shortfall <= 0:
            return 0
        if cost > self._capacity or self._rate == 0:
            return None
        return math.ceil(shortfall / self._rate)
