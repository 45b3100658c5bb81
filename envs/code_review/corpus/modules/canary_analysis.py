"""Judge canary releases against the baseline

Each step of a rollout compares the canary's errors and latency with those of the old version.
"""

import math
from dataclasses import dataclass
from enum import Enum
from statistics import median

STAGES = (1, 5, 25, 50, 100)


class Verdict(Enum):
    """What to do with the canary."""

    PROMOTE = "promote"
    HOLD = "hold"
    ROLL_BACK = "roll back"


@dataclass(frozen=True)
class Cohort:
    """One version's requests, the errors among them, and a sample of its latencies, all positive."""

    requests: int
    errors: int
    latencies: list[int]


def error_score(baseline: Cohort, canary: Cohort) -> float:
    """Return the two-proportion z score, positive if the canary fails more, rounded to 1 decimal.

    That is the difference in error rates over the square root of p(1 - p)(1/n + 1/m), for the pooled error
    rate p and request counts n and m. It is 0.0 if either cohort has no requests, or if p is 0 or 1.
    """
    if baseline.requests == 0 or canary.requests == 0:
        return 0.0
    pooled = (baseline.errors + canary.errors) / (baseline.requests + canary.requests)
    variance = pooled * (1 - pooled) * (1 / baseline.requests + 1 / canary.requests)
    if variance == 0:
        return 0.0
    excess = canary.errors / canary.requests - baseline.errors / baseline.requests
    return round(excess / math.sqrt(variance), 1)


def slowdown(baseline: Cohort, canary: Cohort) -> int:
    """Return the percent change from the baseline's median latency to the canary's, rounded half to even.

    It is 0 if either sample is empty.
    """
    if not baseline.latencies or not canary.latencies:
        return 0
    usual = median(baseline.latencies)
    return round(100 * (median(canary.latencies) - usual) / usual)


def judge(baseline: Cohort, canary: Cohort, min_requests: int = 50) -> Verdict:
    """Hold if either cohort has fewer than `min_requests` (default 50).

    Otherwise roll back on an `error_score` of 2 or more or a `slowdown` above 20. Otherwise hold if latency
    changed by more than 10 percent either way, since that wants a human look, and else promote.
    """
    if min(baseline.requests, canary.requests) < min_requests:
        return Verdict.HOLD
    change = slowdown(baseline, canary)
    if error_score(baseline, canary) >= 2 or change > 20:
        return Verdict.ROLL_BACK
    return Verdict.HOLD if abs(change) > 10 else Verdict.PROMOTE


def next_share(share: int, verdict: Verdict) -> int:
    """Return the canary's traffic percentage: 0 on a rollback, and `share` on a hold.

    A promotion moves to the first of 1, 5, 25, 50 and 100 that is above `share`, or stays at 100.
    """
    if verdict is Verdict.ROLL_BACK:
        return 0
    if verdict is Verdict.HOLD:
        return share
    for stage in STAGES:
        if stage > share:
            return stage
    return STAGES[-1]
