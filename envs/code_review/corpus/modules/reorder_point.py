"""Suggest purchase orders from recent demand.

The reorder point covers the expected demand over the supplier's lead time, plus a safety stock that grows
with how much the daily sales vary. Sales histories are in units per day, oldest first.
"""

import math


def demand_profile(sales: list[int | None], window: int = 7) -> tuple[float, float]:
    """Return the mean and the mean absolute deviation of the last `window` entries (7 by default).

    None marks a day out of stock: it takes up a place in the window but is otherwise ignored.
    With no usable day both results are 0.0. Raise ValueError if `window` is below 1.
    """
    if window < 1:
        raise ValueError("the window is empty")
    observed = [sold for sold in sales[-window:] if sold is not None]
    if not observed:
        return 0.0, 0.0
    daily = sum(observed) / len(observed)
    return daily, sum(abs(sold - daily) for sold in observed) / len(observed)


def trigger_level(sales: list[int | None], lead_days: int, safety: float = 2.0) -> int:
    """Return the demand over `lead_days` plus safety stock, rounded up, using the default window.

    Safety stock is `safety` (2.0 by default) times the deviation times the square root of `lead_days`.
    """
    daily, spread = demand_profile(sales)
    return math.ceil(daily * lead_days + safety * spread * math.sqrt(lead_days))


def order_quantity(on_hand: int, inbound: int, trigger: int, target: int, pack: int = 6) -> int:
    """Return the units to order: 0 while stock on hand plus `inbound` is above `trigger`.

    Otherwise order the fewest whole packs of `pack` units (6 by default, always positive) that bring
    that sum to `target` or more, and at least one pack. A negative `on_hand` stands for backorders.
    """
    position = on_hand + inbound
    if position > trigger:
        return 0
    return max(1, math.ceil((target - position) / pack)) * pack


def days_of_cover(on_hand: int, sales: list[int | None]) -> int | None:
    """Return how many full days the stock lasts at the mean demand of the default window.

    That is 0 when `on_hand` is 0 or less, and otherwise None when there is no demand.
    """
    if on_hand <= 0:
        return 0
    daily = demand_profile(sales)[0]
    return math.floor(on_hand / daily) if daily > 0 else None
