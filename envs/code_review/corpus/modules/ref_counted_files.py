"""Share one open handle among all threads that use a file.

A file is opened by its first user and closed by its last. Each method is atomic.
"""

import threading


class HandleTable:
    """At most `limit` different files are open at once."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._lock = threading.Lock()
        self._users: dict[str, int] = {}
        self._closes = 0

    def retain(self, path: str) -> int:
        """Add a user, and return how many the file now has.

        Raise OSError if the file is not open and the limit is reached.
        """
        with self._lock:
            if path not in self._users and len(self._users) >= self._limit:
                raise OSError("too many open files")
            holders = self._users.get(path, 0) + 1
            self._users[path] = holders
        return holders

    def let_go(self, path: str) -> bool:
        """Remove a user, and return whether that closed the file. Raise ValueError if it is not open."""
        with self._lock:
            if path not in self._users:
                raise ValueError("the file is not open")
            self._users[path] -= 1
            was_last = self._users[path] == 0
            if was_last:
                del self._users[path]
                self._closes += 1
        return was_last

    def open_files(self) -> int:
        """Return how many files are open."""
        with self._lock:
            return len(self._users)

    def times_closed(self) -> int:
        """Return how often a file has been closed."""
        with self._lock:
            return self._closes
