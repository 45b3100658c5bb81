"""Add a promise that hedged requests race to settle.

The first replica to answer wins, and every thread that waits gets that answer.
"""

import threading


class Promise:
    """Settled at most once, by any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._settled = threading.Event()
        self._claimed = False
        self._answer: int | None = None
        self._failed = False
        self._late = 0

    def resolve(self, answer: int) -> bool:
        """Settle the promise with `answer`. Return False, and count a late reply, if it was too late."""
        if not self._claim():
            return False
        self._answer = answer
        self._settled.set()
        return True

    def reject(self) -> bool:
        """Settle the promise as failed. Return False, and count a late reply, if it was too late."""
        if not self._claim():
            return False
        self._failed = True
        self._settled.set()
        return True

    def outcome(self) -> int | None:
        """Wait until the promise is settled, and return its answer. Raise ConnectionError if it failed."""
        self._settled.wait()
        if self._failed:
            raise ConnectionError("the request failed")
        return self._answer

    def late_replies(self) -> int:
        """Return how many replies came too late."""
        with self._lock:
            return self._late

    def _claim(self) -> bool:
        """Return True to the first caller only, and count the others as late."""
        with self._lock:
            if self._claimed:
                self._late += 1
                return False
            self._claimed = True
        return True
