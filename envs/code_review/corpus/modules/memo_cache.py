"""Render each thumbnail once, however many requests ask for it at the same time.

The first caller for a width renders it, outside the lock. The others wait for that result.
"""

import threading


class Rendering:
    """A result that one thread fills in for all."""

    def __init__(self) -> None:
        self.finished = threading.Event()
        self.pixels = 0


class ThumbnailCache:
    """Thumbnails of one height. Safe to share among threads."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._lock = threading.Lock()
        self._by_width: dict[int, Rendering] = {}
        self._hits = 0
        self._misses = 0

    def thumbnail(self, width: int) -> int:
        """Return the pixels in a thumbnail of this width: `width` times the height.

        The first request for a width is a miss, and all others are hits. A width below 1 raises ValueError,
        and counts as a miss every time.
        """
        with self._lock:
            if width < 1:
                self._misses += 1
                raise ValueError("the width must be positive")
            is_first = width not in self._by_width
            if is_first:
                self._by_width[width] = Rendering()
                self._misses += 1
            else:
                self._hits += 1
        rendering = self._by_width[width]
        if is_first:
            rendering.pixels = width * self._height
            rendering.finished.set()
        rendering.finished.wait()
        return rendering.pixels

    def statistics(self) -> tuple[int, int]:
        """Return the hits and the misses."""
        with self._lock:
            return self._hits, self._misses
