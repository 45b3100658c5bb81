"""Enforce soft and hard storage quotas on volumes

Files take up whole blocks. A volume may stay above its soft limit for a grace period, and can never pass its
hard limit. Limits are in blocks, file sizes in bytes, and times in hours.
"""

import math

BLOCK_BYTES = 512


class QuotaExceededError(Exception):
    """The write would take more space than the volume may use."""


class Volume:
    """An initially empty volume with limits `soft` and `hard`, and `grace` hours of grace (default 24).

    The grace period begins when usage goes strictly above `soft`, and is cancelled when it no longer is.
    """

    def __init__(self, soft: int, hard: int, grace: int = 24) -> None:
        """Raise ValueError if `soft` is negative or above `hard`."""
        if soft < 0 or soft > hard:
            raise ValueError("inconsistent limits")
        self._soft = soft
        self._hard = hard
        self._grace = grace
        self._files: dict[str, int] = {}
        self._grace_ends: int | None = None

    @property
    def usage(self) -> int:
        """The blocks in use."""
        return sum(self._files.values())

    def save(self, name: str, size: int, now: int) -> int:
        """Create or replace a file, rounded up to 512-byte blocks, and return the change in usage.

        Raise `QuotaExceededError`, changing nothing, if usage would exceed the hard limit, or would grow
        when the grace period has run out (as it has from its very end on).
        """
        blocks = math.ceil(size / BLOCK_BYTES)
        growth = blocks - self._files.get(name, 0)
        if self.usage + growth > self._hard:
            raise QuotaExceededError("hard limit")
        if growth > 0 and self.grace_left(now) == 0:
            raise QuotaExceededError("grace period over")
        self._files[name] = blocks
        if self.usage <= self._soft:
            self._grace_ends = None
        elif self._grace_ends is None:
            self._grace_ends = now + self._grace
        return growth

    def delete(self, name: str) -> int:
        """Remove a file and return the bytes that its blocks took up, 0 if there is no such file."""
        freed = self._files.pop(name, 0)
        if self.usage <= self._soft:
            self._grace_ends = None
        return freed * BLOCK_BYTES

    def grace_left(self, now: int) -> int | None:
        """Return the hours of grace left, never below 0, or None if usage is within the soft limit."""
        if self._grace_ends is None:
            return None
        return max(0, self._grace_ends - now)

    def percent_full(self) -> float:
        """Return usage as a percentage of the hard limit, rounded to 1 decimal; 100.0 if that limit is 0."""
        if self._hard == 0:
            return 100.0
        return round(100 * self.usage / self._hard, 1)
