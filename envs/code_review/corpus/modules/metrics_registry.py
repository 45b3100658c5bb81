"""Create latency timers on demand from any request thread.

There is one timer for each name, and no observation is lost. A report never mixes a count from before an
observation with a sum from after it.
"""

import threading

_REGISTRY_LOCK = threading.Lock()


class Timing:
    """The observations of one name."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._samples = 0
        self._millis = 0

    def add_sample(self, elapsed: int) -> None:
        """Record one observation."""
        with self._lock:
            self._samples += 1
            self._millis += elapsed

    def average(self) -> float:
        """Return the mean observation, or 0.0 if there is none."""
        with self._lock:
            if self._samples == 0:
                return 0.0
            return self._millis / self._samples


class Registry:
    """Timers by name."""

    def __init__(self) -> None:
        self._timings: dict[str, Timing] = {}

    def observe(self, metric: str, elapsed: int) -> None:
        """Record `elapsed` milliseconds under `metric`, making its timer if need be."""
        with _REGISTRY_LOCK:
            if metric not in self._timings:
                self._timings[metric] = Timing()
        self._timings[metric].add_sample(elapsed)

    def slowest(self) -> float:
        """Return the highest mean of any timer, or 0.0 if there is none."""
        with _REGISTRY_LOCK:
            timings = list(self._timings.values())
        return max((timing.average() for timing in timings), default=0.0)
