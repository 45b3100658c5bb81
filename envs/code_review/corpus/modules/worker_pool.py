"""Count words on background workers, and shut them down cleanly.

Any thread may submit. No accepted job is ever lost, even one that comes in during a shutdown.
"""

import queue
import threading


class WordCounter:
    """A pool of `workers` threads."""

    def __init__(self, workers: int) -> None:
        self._jobs: queue.Queue[str | None] = queue.Queue()
        self._lock = threading.Lock()
        self._accepting = True
        self._accepted = 0
        self._completed = 0
        self._words = 0
        self._crew = [threading.Thread(target=self._work) for _ in range(workers)]
        for worker in self._crew:
            worker.start()

    def submit(self, text: str) -> None:
        """Queue the text. After `shut_down` has begun, ignore it."""
        with self._lock:
            if not self._accepting:
                return
            self._accepted += 1
            self._jobs.put(text)

    def total(self) -> int:
        """Wait for every queued job, and return the words counted. Not for use after `shut_down`."""
        self._jobs.join()
        with self._lock:
            return self._words

    def shut_down(self) -> int:
        """Finish the accepted jobs and end the workers. Return the jobs left undone, which must be 0.

        It is called only once.
        """
        with self._lock:
            self._accepting = False
        for _ in self._crew:
            self._jobs.put(None)
        for worker in self._crew:
            worker.join()
        with self._lock:
            return self._accepted - self._completed

    def _work(self) -> None:
        """Count jobs until a None arrives."""
        while (text := self._jobs.get()) is not None:
            with self._lock:
                self._words += len(text.split())
                self._completed += 1
            self._jobs.task_done()
