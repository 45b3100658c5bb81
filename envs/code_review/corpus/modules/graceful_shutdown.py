"""Let requests in flight finish before the server stops.

Any thread may begin a request, end one or drain. Several threads may drain at once, and all of them return.
"""

import threading


class Server:
    """Counts the requests in flight."""

    def __init__(self) -> None:
        self._state = threading.Condition(threading.Lock())
        self._in_flight = 0
        self._draining = False
        self._bytes_sent = 0
        self._stopped = threading.Event()
        self._final_report = -1

    def begin(self) -> bool:
        """Admit a request, unless draining has begun. Return whether it was admitted."""
        with self._state:
            if self._draining:
                return False
            self._in_flight += 1
            return True

    def finish(self, sent: int) -> None:
        """End a request that sent `sent` bytes. Raise ValueError if none is in flight."""
        with self._state:
            if self._in_flight == 0:
                raise ValueError("no request is in flight")
            self._in_flight -= 1
            self._bytes_sent += sent
            self._state.notify_all()

    def drain(self) -> int:
        """Admit no more requests, wait until none is in flight, and stop. Return all the bytes sent."""
        with self._state:
            self._draining = True
            while self._in_flight > 0:
                self._state.wait()
            report = self._bytes_sent
        self._final_report = report
        self._stopped.set()
        return report

    def await_stop(self) -> int:
        """Wait until another thread has drained the server, and return all the bytes sent."""
        self._stopped.wait()
        return self._final_report

    def active(self) -> int:
        """Return the number of requests in flight."""
        with self._state:
            return self._in_flight
