"""Round clock punches for weekly timesheets

Punches snap to a grid, long shifts lose an unpaid break, and the week is split into regular time and
overtime. A punch is a number of minutes after midnight.
"""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal


@dataclass(frozen=True)
class WeekTotals:
    """Paid hours in a week."""

    regular: Decimal
    overtime: Decimal


def snap(punch: int, grid: int = 15) -> int:
    """Round to the nearest multiple of `grid` (15 by default), halves up. A grid of 0 changes nothing."""
    if grid == 0:
        return punch
    return (punch + grid // 2) // grid * grid


def paid_minutes(clock_in: int, clock_out: int) -> int:
    """Return the paid length of a shift, with both punches snapped to 15 minutes.

    If the raw `clock_out` is less than `clock_in`, the shift ends on the next day. A snapped length above
    6 hours loses 30 minutes, and one above 9 hours loses 45 instead.
    Raise ValueError for a punch outside 0 to 1439 inclusive.
    """
    if min(clock_in, clock_out) < 0 or max(clock_in, clock_out) >= 1440:
        raise ValueError("not a time of day")
    length = snap(clock_out) - snap(clock_in)
    if clock_out < clock_in:
        length += 1440
    if length > 540:
        return length - 45
    if length > 360:
        return length - 30
    return length


def _hours(minutes: int) -> Decimal:
    """Convert to hours with one decimal, halves up."""
    return (Decimal(minutes) / 60).quantize(Decimal("0.1"), ROUND_HALF_UP)


def week_totals(shifts: list[tuple[int, int]], weekly_hours: int = 40) -> WeekTotals:
    """Total the paid time of (in, out) pairs, converting to hours only at the end.

    Paid time beyond 8 hours in one shift is overtime. So is any of the remaining time beyond
    `weekly_hours` (40 by default) in the week.
    """
    ordinary = 0
    extra = 0
    for clock_in, clock_out in shifts:
        paid = paid_minutes(clock_in, clock_out)
        ordinary += min(paid, 480)
        extra += max(0, paid - 480)
    surplus = max(0, ordinary - weekly_hours * 60)
    return WeekTotals(_hours(ordinary - surplus), _hours(extra + surplus))


def mean_drift(punches: list[int], grid: int = 15) -> float:
    """Return the mean distance, either way, that snapping to `grid` (15 by default) moves the punches.

    It is rounded to 2 decimals, and 0.0 without punches.
    """
    if not punches:
        return 0.0
    return round(sum(abs(snap(punch, grid) - punch) for punch in punches) / len(punches), 2)
