"""Limit requests per client over a sliding window

Fixed windows let a client send twice its limit around a boundary. The gateway now keeps an exact log per
client, and edge nodes estimate the same figure from two counters. Times are whole seconds and never go back.
"""

from collections import deque
from typing import NamedTuple


class Decision(NamedTuple):
    """Whether a request may pass, how many more could pass now, and the seconds to wait (0 if it passed)."""

    allowed: bool
    spare: int
    wait: int


class WindowLimiter:
    """Allows each client `limit` requests (a positive number) in any `window` seconds, 60 by default."""

    def __init__(self, limit: int, window: int = 60) -> None:
        self._limit = limit
        self._window = window
        self._logs: dict[str, deque[int]] = {}

    def hit(self, client: str, now: int) -> Decision:
        """Judge a request. Only allowed requests are logged, and one exactly `window` old no longer counts.

        A refused client waits until its oldest logged request stops counting.
        """
        stamps = self._logs.setdefault(client, deque())
        while stamps and now - stamps[0] >= self._window:
            stamps.popleft()
        if len(stamps) >= self._limit:
            return Decision(False, 0, stamps[0] + self._window - now)
        stamps.append(now)
        return Decision(True, self._limit - len(stamps), 0)

    def forget_idle(self, now: int) -> list[str]:
        """Drop the clients none of whose requests count any more, and return their names, sorted."""
        idle = sorted(client for client, stamps in self._logs.items() if now - stamps[-1] >= self._window)
        for client in idle:
            del self._logs[client]
        return idle


def estimate_hits(previous: int, current: int, now: int, window: int = 60) -> float:
    """Estimate the requests in the last `window` seconds (default 60), rounded to 2 decimals.

    Fixed windows begin at multiples of `window`. All `current` requests of the running one count, and the
    `previous` window's are weighted by the share of the running one that is still to come.
    Raise ValueError unless `window` is positive.
    """
    if window <= 0:
        raise ValueError("window must be positive")
    overlap = 1 - now % window / window
    return round(previous * overlap + current, 2)
