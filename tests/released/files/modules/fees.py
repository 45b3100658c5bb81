"""Library fees."""


def late_fee(days: int, daily: int) -> int:
    """The first two days are free, and the fee is at most 50.

    >>> late_fee(5, 4)
    12
    """
    if days <= 2:
        return 0
    return min(50, (days - 2) * daily)
