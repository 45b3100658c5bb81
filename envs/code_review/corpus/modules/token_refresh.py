"""Refresh the API token once when it expires, not once for each thread.

Tokens are numbered from 1 in the order of their issue. All methods are safe to call from any thread.
"""

import threading


class Credentials:
    """A token lasts for `lifetime` seconds."""

    def __init__(self, lifetime: int) -> None:
        self._lifetime = lifetime
        self._lock = threading.RLock()
        self._serial = 0
        self._expires = 0
        self._calls = 0

    def token(self, now: int) -> int:
        """Return the token, first getting a new one if there is none or `now` has reached its expiry."""
        with self._lock:
            if now >= self._expires:
                self._renew(now)
            self._calls += 1
            return self._serial

    def report_rejected(self, rejected: int, now: int) -> int:
        """Get a new token if `rejected` is still the present one. Return the present token."""
        with self._lock:
            present = self._serial
            if rejected != present:
                return present
            self._renew(now)
            return self._serial

    def call_count(self) -> int:
        """Return how often `token` has been called."""
        with self._lock:
            return self._calls

    def _renew(self, now: int) -> None:
        """Issue the next token, which expires one lifetime after `now`."""
        with self._lock:
            self._serial += 1
            self._expires = now + self._lifetime
