"""Filter log lines on one thread and tally them on another.

Small queues join the stages. Any thread may feed the pipeline until one closes it.
"""

import queue
import threading


class Pipeline:
    """Tallies the severities that are at least `threshold`."""

    def __init__(self, threshold: int) -> None:
        self._raw: queue.Queue[int | None] = queue.Queue(maxsize=2)
        self._kept: queue.Queue[int | None] = queue.Queue(maxsize=1)
        self._sifter = threading.Thread(target=self._sift)
        self._tallier = threading.Thread(target=self._tally)
        self._fed_lock = threading.Lock()
        self._fed = 0
        self._score = 0
        self._threshold = threshold
        self._sifter.start()
        self._tallier.start()

    def feed(self, severity: int) -> int:
        """Queue a line's severity, and return its line number. Numbers start at 1, and are never repeated."""
        self._raw.put(severity)
        with self._fed_lock:
            self._fed += 1
            return self._fed

    def close(self) -> int:
        """Process all that was fed, end both stages, and return the sum of the severities that were kept."""
        self._raw.put(None)
        self._sifter.join()
        self._kept.put(None)
        self._tallier.join()
        return self._score

    def _sift(self) -> None:
        """Pass on the severe lines until a None arrives."""
        threshold = self._threshold
        while (severity := self._raw.get()) is not None:
            if severity >= threshold:
                self._kept.put(severity)

    def _tally(self) -> None:
        """Add up what is passed on until a None arrives."""
        while (severity := self._kept.get()) is not None:
            self._score += severity
