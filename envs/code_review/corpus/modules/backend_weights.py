"""Weight backends by health and spread requests smoothly

New backends warm up gradually, failing ones lose weight, and picks are interleaved rather than sent in runs.
Weights are non-negative integers, keyed by backend name.
"""

import math
from fractions import Fraction


def effective_weight(nominal: int, uptime: int, error_percent: int = 0, warmup: int = 60) -> int:
    """Scale `nominal` by the share of `warmup` (default 60) that `uptime` covers, and by the success rate.

    The share is at most 1, and is 1 when `warmup` is 0. Round up. A backend whose `error_percent` (default 0)
    is 50 or more gets 0.
    """
    if error_percent >= 50:
        return 0
    ramp = Fraction(min(uptime, warmup), warmup) if warmup else Fraction(1)
    return math.ceil(nominal * ramp * (100 - error_percent) / 100)


def pick_order(weights: dict[str, int], picks: int) -> list[str]:
    """Choose a backend for each of `picks` requests by smooth weighted round robin.

    Credits start at 0. For each pick every backend gains its weight; the one with most credit (on a tie,
    the first alphabetically) is chosen and pays the total weight. Raise LookupError if that total is 0.
    """
    total = sum(weights.values())
    if total == 0:
        raise LookupError("no backend can take traffic")
    names = sorted(weights)
    credit: dict[str, int] = {}
    chosen = []
    for _ in range(picks):
        for name in names:
            credit[name] = credit.get(name, 0) + weights[name]
        winner = max(names, key=credit.__getitem__)
        credit[winner] -= total
        chosen.append(winner)
    return chosen


def worst_skew(weights: dict[str, int], served: dict[str, int]) -> float:
    """Return the largest gap, either way, between a backend's share of requests and its share of weight.

    The gap is in percentage points, rounded to 1 decimal. `served` names only backends in `weights`, and
    one that it omits served nothing. With no weight or no requests at all the result is 0.0.
    """
    total = sum(weights.values())
    traffic = sum(served.values())
    if total == 0 or traffic == 0:
        return 0.0
    gaps = [abs(served.get(name, 0) / traffic - weight / total) for name, weight in weights.items()]
    return round(100 * max(gaps), 1)
