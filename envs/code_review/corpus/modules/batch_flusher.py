"""Write audit records to storage in batches.

Only a writer that fills the buffer waits for storage. Any thread may write, flush or count, and each
record is stored exactly once.
"""

import threading


class AuditLog:
    """Flushes by itself whenever `batch_size` records are buffered."""

    def __init__(self, batch_size: int) -> None:
        self._batch_size = batch_size
        self._buffer_lock = threading.Lock()
        self._storage_lock = threading.Lock()
        self._buffer: list[int] = []
        self._stored: list[int] = []

    def write(self, record: int) -> None:
        """Buffer the record, and flush if the buffer is full."""
        with self._buffer_lock:
            self._buffer.append(record)
            is_full = len(self._buffer) >= self._batch_size
        if is_full:
            self.flush()

    def flush(self) -> None:
        """Move the buffered records to storage."""
        with self._storage_lock:
            with self._buffer_lock:
                batch = self._buffer
                self._buffer = []
            self._stored = self._stored + batch

    def record_count(self) -> int:
        """Return the number of records written, whether buffered or stored."""
        with self._storage_lock, self._buffer_lock:
            buffered = len(self._buffer)
            return buffered + len(self._stored)

    def contents(self) -> list[int]:
        """Flush, and return all stored records in rising order."""
        self.flush()
        with self._storage_lock:
            return sorted(self._stored)
