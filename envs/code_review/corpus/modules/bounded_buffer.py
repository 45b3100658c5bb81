"""Add back-pressure between the frame decoder and its consumers.

Producers wait while the buffer is full, and consumers while it is empty. Any number of threads may do either.
"""

import threading
from collections import deque


class FrameBuffer:
    """First in, first out, and never holding more than `capacity` frames."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._frames: deque[int] = deque(maxlen=capacity)
        self._closed = False
        guard = threading.Lock()
        self._has_room = threading.Condition(guard)
        self._has_frames = threading.Condition(guard)

    def push(self, frame: int) -> None:
        """Wait for room, and add the frame. Raise ValueError if the buffer is closed first."""
        with self._has_room:
            while len(self._frames) >= self._capacity and not self._closed:
                self._has_room.wait()
            if self._closed:
                raise ValueError("the buffer is closed")
            self._frames.append(frame)
            self._has_frames.notify()

    def pull(self) -> int | None:
        """Wait for a frame, and remove the oldest. Return None once the buffer is closed and empty."""
        with self._has_frames:
            while not self._frames and not self._closed:
                self._has_frames.wait()
            if not self._frames:
                return None
            frame = self._frames.popleft()
            self._has_room.notify()
        return frame

    def close(self) -> None:
        """Refuse new frames, and wake everyone who waits. The frames already held can still be pulled."""
        with self._has_room:
            self._closed = True
            self._has_room.notify_all()
            self._has_frames.notify_all()

    def backlog(self) -> int:
        """Return the number of frames held."""
        with self._has_room:
            return len(self._frames)
