"""Share a fixed set of database connections between request threads.

A caller that finds no idle connection waits for one. Every method is safe to call from any thread.
"""

import threading


class ConnectionPool:
    """Connections are numbered from 0. Each is lent to one caller at a time."""

    def __init__(self, size: int) -> None:
        self._idle = list(range(size))
        self._returned = threading.Condition(threading.Lock())
        self._rows_read = [0] * size
        self._loans = 0

    def query(self, rows: int) -> int:
        """Read `rows` rows over a borrowed connection, and return `rows`.

        Raise ValueError if `rows` is negative. The connection goes back to the pool in either case.
        """
        connection = self._borrow()
        try:
            if rows < 0:
                raise ValueError("a negative row count")
            self._rows_read[connection] += rows
        finally:
            self._give_back(connection)
        return rows

    def idle_count(self) -> int:
        """Return how many connections are not lent out."""
        with self._returned:
            return len(self._idle)

    def usage(self) -> tuple[int, int]:
        """Return the number of loans, those of failed queries included, and of rows read."""
        with self._returned:
            return self._loans, sum(self._rows_read)

    def _borrow(self) -> int:
        """Wait for an idle connection, and take it."""
        with self._returned:
            while len(self._idle) == 0:
                self._returned.wait()
            connection = self._idle.pop()
            self._loans += 1
        return connection

    def _give_back(self, connection: int) -> None:
        """Make the connection idle, and wake a caller that waits."""
        with self._returned:
            self._idle.append(connection)
            self._returned.notify()
