"""Deliver published messages to each subscriber's mailbox.

Threads publish, subscribe and read at the same time. Each call is atomic.
"""

import threading


class Bus:
    """Messages get sequence numbers from 1, with no gaps and no repeats."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._mailboxes: dict[str, list[int]] = {}
        self._sequence = 0

    def subscribe(self, reader: str) -> bool:
        """Give the reader an empty mailbox. Return False, and change nothing, if they have one."""
        with self._lock:
            if reader in self._mailboxes:
                return False
            self._mailboxes[reader] = []
            return True

    def unsubscribe(self, reader: str) -> None:
        """Drop the reader's mailbox. Raise LookupError if they have none."""
        with self._lock:
            if reader not in self._mailboxes:
                raise LookupError(reader)
            del self._mailboxes[reader]

    def publish(self) -> int:
        """Put the next sequence number in every mailbox, and return it."""
        with self._lock:
            number = self._sequence + 1
            self._sequence = number
            for mailbox in self._mailboxes.values():
                mailbox.append(number)
        return number

    def publish_burst(self, length: int) -> int:
        """Publish `length` messages with no other between them. Return how far the sequence moved."""
        with self._lock:
            before = self._sequence
            for _ in range(length):
                self.publish()
            return self._sequence - before

    def unread(self, reader: str) -> list[int]:
        """Return the numbers in the reader's mailbox, in rising order."""
        with self._lock:
            return list(self._mailboxes[reader])
