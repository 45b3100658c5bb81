"""Merge small segments in the background without making writers queue up.

Only one thread compacts at a time. Any other that is asked to returns at once. All methods are safe to call
from any thread.
"""

import threading


class SegmentStore:
    """Segments are known by their sizes."""

    def __init__(self, sizes: list[int]) -> None:
        self._segments = list(sizes)
        self._segments_lock = threading.Lock()
        self._compacting = threading.Lock()

    def add_segment(self, size: int) -> None:
        """Append a segment. Raise ValueError if `size` is below 1."""
        with self._segments_lock:
            if size < 1:
                raise ValueError("an empty segment")
            self._segments.append(size)

    def compact(self) -> None:
        """Merge the present segments into one, unless another thread is doing so. No byte is lost."""
        if not self._try_to_begin():
            return
        try:
            with self._segments_lock:
                merging = list(self._segments)
            if len(merging) < 2:
                return
            merged = sum(merging)
            with self._segments_lock:
                newer = self._segments[len(merging) :]
                self._segments = [merged, *newer]
        finally:
            self._compacting.release()

    def stored_bytes(self) -> int:
        """Return the size of all segments together."""
        with self._segments_lock:
            return sum(self._segments)

    def segment_count(self) -> int:
        """Return the number of segments."""
        with self._segments_lock:
            return len(self._segments)

    def _try_to_begin(self) -> bool:
        """Take the right to compact if no other thread has it, and return whether that worked."""
        return self._compacting.acquire(blocking=False)
