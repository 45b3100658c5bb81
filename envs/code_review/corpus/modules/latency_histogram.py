"""Record request latency in a histogram

Raw samples are too many to keep, so percentiles are estimated from bucket tallies. Values are milliseconds.
"""

from bisect import bisect_left
from itertools import pairwise


class Histogram:
    """Buckets with inclusive upper `bounds`, the first starting at 0, and one more for anything slower."""

    def __init__(self, bounds: list[int]) -> None:
        """Raise ValueError unless `bounds` is non-empty, positive and strictly increasing."""
        if not bounds or any(low >= high for low, high in pairwise([0, *bounds])):
            raise ValueError("bad bucket bounds")
        self._bounds = list(bounds)
        self._tallies = [0] * (len(bounds) + 1)
        self._total_ms = 0

    def observe(self, latency: int, times: int = 1) -> int:
        """Record `latency` `times` times (positive, default 1) and return its bucket's new tally.

        Raise ValueError, recording nothing, if it is negative.
        """
        if latency < 0:
            raise ValueError("negative latency")
        slot = bisect_left(self._bounds, latency)
        self._tallies[slot] += times
        self._total_ms += latency * times
        return self._tallies[slot]

    def average(self) -> float | None:
        """Return the mean of the recorded values, rounded to 1 decimal, or None if there are none."""
        samples = sum(self._tallies)
        if samples == 0:
            return None
        return round(self._total_ms / samples, 1)

    def percentile(self, percent: int = 95) -> float | None:
        """Estimate a percentile (default 95), rounded to 2 decimals, or return None without samples.

        The rank is `percent` percent of the sample count, unrounded. Interpolate linearly in the first bucket
        whose cumulative tally reaches it; if that is the overflow bucket, return the last bound.
        Before anything else, raise ValueError unless `percent` is from 1 to 100 inclusive.
        """
        if percent < 1 or percent > 100:
            raise ValueError("percent out of range")
        samples = sum(self._tallies)
        if samples == 0:
            return None
        rank = samples * percent / 100
        below = 0
        low = 0
        for slot, high in enumerate(self._bounds):
            tally = self._tallies[slot]
            if below + tally >= rank:
                return round(low + (high - low) * (rank - below) / tally, 2)
            below += tally
            low = high
        return float(self._bounds[-1])
