"""Detect drift in rack temperature sensors

Sensors are checked against a reference probe once a day. An offset is the reading minus the reference, in
degrees, and lists of offsets hold one per day, oldest first.
"""

import math
from fractions import Fraction
from statistics import median


def drift_per_day(offsets: list[float]) -> float:
    """Return the least-squares slope of `offsets`, rounded to 3 decimals; 0.0 with fewer than two."""
    checks = len(offsets)
    if checks < 2:
        return 0.0
    centre = (checks - 1) / 2
    covariance = sum((day - centre) * offset for day, offset in enumerate(offsets))
    spread = sum((day - centre) ** 2 for day in range(checks))
    return round(covariance / spread, 3)


def days_to_recalibrate(offsets: list[float], tolerance: float = 2.0) -> int | None:
    """Return the days, rounded up, until the latest offset reaches `tolerance` (default 2) on either side.

    It moves at `drift_per_day`. Return 0 if it is already that far from zero, and otherwise None if there
    is no drift. Raise ValueError if there are no offsets.
    """
    if not offsets:
        raise ValueError("never checked")
    latest = offsets[-1]
    if abs(latest) >= tolerance:
        return 0
    slope = drift_per_day(offsets)
    if slope == 0:
        return None
    progress = latest if slope > 0 else -latest
    room = Fraction(str(tolerance)) - Fraction(str(progress))
    return math.ceil(room / Fraction(str(abs(slope))))


def first_shift(offsets: list[float], slack: float = 0.25, alarm: float = 1.0) -> int | None:
    """Return the first day, counted from 0, on which a cumulative sum is strictly above `alarm` (default 1).

    Two sums start at 0. Each day one adds the offset and the other subtracts it; both also lose `slack`
    (default 0.25), and neither ends the day below 0. Return None if there is no such day.
    """
    upward = 0.0
    downward = 0.0
    for day, offset in enumerate(offsets):
        upward = max(0.0, upward + offset - slack)
        downward = max(0.0, downward - offset - slack)
        if upward > alarm or downward > alarm:
            return day
    return None


def outliers(readings: dict[str, float], band: float = 1.5) -> list[str]:
    """Name, sorted, the sensors more than `band` (default 1.5) from the median. Fewer than 3 give none."""
    if len(readings) < 3:
        return []
    consensus = median(readings.values())
    return sorted(sensor for sensor, reading in readings.items() if abs(reading - consensus) > band)
