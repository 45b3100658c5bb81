"""Hand out order ids from blocks, to spare the central sequence.

Each allocator reserves a block when its last one runs out. Any number of threads may share an allocator: ids
rise from 0, and none is repeated or skipped.
"""

import threading


class Allocator:
    """Ids below `ceiling`, reserved `block` at a time. `ceiling` is a multiple of `block`."""

    def __init__(self, block: int, ceiling: int) -> None:
        self._block = block
        self._ceiling = ceiling
        self._local_lock = threading.Lock()
        self._central_lock = threading.Lock()
        self._upcoming = 0
        self._reserved = 0

    def next_id(self) -> int:
        """Return a new id. Raise OverflowError when all are used."""
        with self._local_lock:
            if self._upcoming == self._reserved:
                self._reserve()
            issued = self._upcoming
            self._upcoming = issued + 1
        return issued

    def is_consistent(self) -> bool:
        """Return whether the ids reserved but not issued are fewer than a block, as they always must be."""
        with self._local_lock, self._central_lock:
            spare = self._reserved - self._upcoming
        return 0 <= spare < self._block

    def reserved_ids(self) -> int:
        """Return how many ids have been reserved."""
        with self._central_lock:
            return self._reserved

    def _reserve(self) -> None:
        """Reserve one more block. Raise OverflowError if there is none."""
        with self._central_lock:
            if self._reserved >= self._ceiling:
                raise OverflowError("out of ids")
            self._reserved += self._block
