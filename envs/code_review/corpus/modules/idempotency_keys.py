"""Deduplicate retried requests with idempotency keys

A client that retries with the same token gets the first response again instead of repeating the side effect.
Times are in seconds and never go back.
"""

from dataclasses import dataclass

LOCK_SECONDS = 15


class TokenReuseError(Exception):
    """The token is already in use for a different request."""


@dataclass
class _Attempt:
    """A request's fingerprint, when it last began to run, and its response status once there is one."""

    fingerprint: str
    began: int
    status: int | None = None


class ReplayGuard:
    """Forgets a token from exactly `retention` seconds (default 100) after it last began to run."""

    def __init__(self, retention: int = 100) -> None:
        self._retention = retention
        self._attempts: dict[str, _Attempt] = {}

    def _recall(self, token: str, now: int) -> _Attempt | None:
        """Return the token's attempt, or None if it is unknown or forgotten."""
        attempt = self._attempts.get(token)
        if attempt is None or now - attempt.began >= self._retention:
            return None
        return attempt

    def begin(self, token: str, fingerprint: str, now: int) -> tuple[str, int]:
        """Decide what to do with a request. Raise ValueError unless `token` has 2 to 8 characters, inclusive.

        For a remembered token, raise `TokenReuseError` if the fingerprint differs; else return ("replay", its
        status) if it has one, or ("wait", seconds left) during its lock, which ends 15 seconds into the run.
        In every other case the request begins to run at `now`: return ("run", the time its lock ends).
        """
        if not 2 <= len(token) <= 8:
            raise ValueError("bad token length")
        attempt = self._recall(token, now)
        if attempt is not None:
            if attempt.fingerprint != fingerprint:
                raise TokenReuseError(token)
            if attempt.status is not None:
                return "replay", attempt.status
            locked_for = attempt.began + LOCK_SECONDS - now
            if locked_for > 0:
                return "wait", locked_for
        self._attempts[token] = _Attempt(fingerprint, now)
        return "run", now + LOCK_SECONDS

    def complete(self, token: str, now: int, status: int = 200) -> int:
        """Store the response `status` (default 200) and return the seconds until the token is forgotten.

        A status of 500 or more forgets the token at once instead, giving 0. Raise KeyError if the token is
        not remembered or already has a status.
        """
        attempt = self._recall(token, now)
        if attempt is None or attempt.status is not None:
            raise KeyError(token)
        if status >= 500:
            del self._attempts[token]
            return 0
        attempt.status = status
        return attempt.began + self._retention - now
