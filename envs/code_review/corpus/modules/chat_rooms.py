"""Give each chat room its own lock.

The directory has one lock, and each room another. Any thread may call any method, and no room ever
takes a guest too many.
"""

import threading


class Room:
    """The people in one room."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.guests = 0


class Directory:
    """Rooms by topic, each for at most `capacity` guests."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._lock = threading.Lock()
        self._rooms: dict[str, Room] = {}
        self._admissions = 0

    def enter(self, topic: str) -> bool:
        """Admit a guest, making the room if need be. Return False if it is full."""
        room = self._room(topic)
        with room.lock:
            if room.guests >= self._capacity:
                return False
            room.guests += 1
        with self._lock:
            self._admissions += 1
        return True

    def overfull(self) -> list[str]:
        """Return the topics of rooms with more guests than they may have, which must be none."""
        found = []
        with self._lock:
            for topic, room in self._rooms.items():
                with room.lock:
                    if room.guests > self._capacity:
                        found.append(topic)
        return found

    def attendance(self, topic: str) -> tuple[int, int]:
        """Return the guests in the room, made if need be, and the finished admissions to all rooms."""
        room = self._room(topic)
        with self._lock, room.lock:
            return room.guests, self._admissions

    def _room(self, topic: str) -> Room:
        """Return the one room for the topic."""
        with self._lock:
            if topic not in self._rooms:
                self._rooms[topic] = Room()
            return self._rooms[topic]
