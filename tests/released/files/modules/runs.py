"""Runs of equal readings."""


def longest_run(readings: list[int]) -> int:
    """The length of the longest run of equal neighbours, or 0 without readings.

    >>> longest_run([1, 1, 2, 2, 2, 1])
    3
    """
    best = length = 0
    for at, reading in enumerate(readings):
        length = length + 1 if at > 0 and reading == readings[at - 1] else 1
        best = max(best, length)
    return best
