"""Split the page-view counter into shards to cut contention.

A visitor's views go to the shard that their id picks. Every method may be called from any thread, and no view
is ever lost or counted twice.
"""

import threading


class Shard:
    """One part of the count."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.views = 0


class ViewCounter:
    """Views are in a shard until they are archived."""

    def __init__(self, shard_count: int) -> None:
        self._shards = [Shard() for _ in range(shard_count)]
        self._archive_lock = threading.Lock()
        self._archived = 0

    def record(self, visitor: int, pages: int) -> None:
        """Count `pages` views. Raise ValueError if that is below 1."""
        shard = self._shards[visitor % len(self._shards)]
        with shard.lock:
            if pages < 1:
                raise ValueError("nothing to record")
            shard.views += pages

    def archive(self) -> None:
        """Move every shard's views into the archive, which leaves the total as it is."""
        for shard in self._shards:
            with self._archive_lock, shard.lock:
                moved = shard.views
                self._archived += moved
                shard.views = 0

    def grand_total(self) -> int:
        """Return all views, archived or not."""
        with self._archive_lock:
            seen = self._archived
            for shard in self._shards:
                with shard.lock:
                    seen += shard.views
        return seen
