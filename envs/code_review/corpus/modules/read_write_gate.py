"""Let many threads read the exchange rates while one at a time reprices them.

The first reader in shuts writers out, and the last reader out lets them in again.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class RateBoard:
    """A buying and a selling rate. No reader sees one repriced without the other."""

    def __init__(self, bid: int, ask: int) -> None:
        self._bid = bid
        self._ask = ask
        self._writing = threading.Semaphore()
        self._readers_lock = threading.Lock()
        self._readers = 0

    def spread(self) -> int:
        """Return the selling rate less the buying rate."""
        with self._as_reader():
            return self._ask - self._bid

    def reprice(self, change: int) -> int:
        """Add `change` to both rates, and return the new buying rate.

        Raise ValueError, and change nothing, if the buying rate would be negative.
        """
        with self._writing:
            if self._bid + change < 0:
                raise ValueError("a negative rate")
            self._bid += change
            self._ask += change
            return self._bid

    @contextmanager
    def _as_reader(self) -> Iterator[None]:
        """Be one of the readers for the length of a `with`."""
        with self._readers_lock:
            self._readers += 1
            if self._readers == 1:
                self._writing.acquire()
        try:
            yield
        finally:
            self._end_read()

    def _end_read(self) -> None:
        """Leave the readers."""
        with self._readers_lock:
            self._readers -= 1
            if self._readers == 0:
                self._writing.release()
