"""Bound the response cache by age and by size

Entries expire after their time to live, and the least recently used ones make room for new ones.
An entry's size is the length of its body. Times are in seconds and never go back.
"""

from dataclasses import dataclass


@dataclass
class _Entry:
    """A cached body and the first moment at which it is expired."""

    body: str
    expires: int


class ResponseCache:
    """Holds bodies up to a total size of `budget`, inclusive."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: dict[str, _Entry] = {}
        self._hits = 0
        self._lookups = 0

    def _purge(self, now: int) -> None:
        """Remove the entries that are expired at `now`."""
        self._entries = {path: entry for path, entry in self._entries.items() if now < entry.expires}

    def headroom(self, now: int) -> int:
        """Return the part of the budget that unexpired entries do not use."""
        self._purge(now)
        return self._budget - sum(len(entry.body) for entry in self._entries.values())

    def store(self, path: str, body: str, now: int, ttl: int = 30) -> list[str]:
        """Cache `body` as the most recently used entry, expiring `ttl` seconds (default 30) from `now`.

        Expired entries and any old one for `path` go first. Then others are evicted, least recently used
        first, until it fits; return their paths in that order. Raise ValueError, changing nothing, if `ttl`
        is not positive or `body` is larger than the whole budget.
        """
        if ttl <= 0 or len(body) > self._budget:
            raise ValueError("not cacheable")
        self._entries.pop(path, None)
        evicted = []
        while self.headroom(now) < len(body):
            victim = next(iter(self._entries))
            del self._entries[victim]
            evicted.append(victim)
        self._entries[path] = _Entry(body, now + ttl)
        return evicted

    def fetch(self, path: str, now: int) -> tuple[str, int] | None:
        """Return the body and its seconds left, marking it most recently used. None if absent or expired."""
        self._purge(now)
        self._lookups += 1
        if path not in self._entries:
            return None
        entry = self._entries.pop(path)
        self._entries[path] = entry
        self._hits += 1
        return entry.body, entry.expires - now

    def hit_percent(self) -> float:
        """Return the percentage of `fetch` calls that found a body, rounded to 1 decimal; 0.0 before any."""
        if self._lookups == 0:
            return 0.0
        return round(100 * self._hits / self._lookups, 1)
