"""Back off between retries and cap them with a budget

Waits grow exponentially, and a budget stops a struggling backend from being buried in retries.
Durations are in seconds.
"""

import math
from collections.abc import Iterator


def backoff(attempt: int, base: float = 0.5, ceiling: float = 20.0) -> float:
    """Return the wait before retry number `attempt`: `base` for the first, then doubling, at most `ceiling`.

    `base` defaults to 0.5 and `ceiling` to 20. Raise ValueError if `attempt` is below 1.
    """
    if attempt < 1:
        raise ValueError("retries are numbered from 1")
    return min(ceiling, base * 2.0 ** (attempt - 1))


def jittered(delay: float, draw: float, spread: float = 0.25) -> float:
    """Move `delay` by up to the fraction `spread` of itself (default 0.25), rounded to 3 decimals.

    The move is linear in `draw`: fully down at 0, none at 0.5, fully up at 1.
    """
    return round(delay * (1 + spread * (2 * draw - 1)), 3)


def retry_times(base: float, deadline: float, max_retries: int = 4) -> Iterator[float]:
    """Yield when each retry starts, after a failure at time 0, if retries themselves take no time.

    Waits follow `backoff` with its default ceiling. There are at most `max_retries` (default 4), and none
    later than `deadline`; one exactly at `deadline` is made.
    """
    elapsed = 0.0
    for attempt in range(1, max_retries + 1):
        elapsed += backoff(attempt, base)
        if elapsed > deadline:
            return
        yield elapsed


def retries_left(requests: int, spent: int, percent: int = 20) -> int:
    """Return what remains of the budget after `spent` retries, never below 0.

    The budget is `percent` (default 20) percent of `requests`, rounded down, but at least 3.
    """
    allowance = max(3, math.floor(requests * percent / 100))
    return max(0, allowance - spent)


def should_retry(status: int, requests: int, spent: int) -> bool:
    """Say whether to retry: only on status 429 or 502 to 504 inclusive, and with default budget left."""
    if status != 429 and not 502 <= status <= 504:
        return False
    return retries_left(requests, spent) > 0
