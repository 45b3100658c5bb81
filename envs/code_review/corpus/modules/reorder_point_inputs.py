from random import Random

ALIASES = {
    "demand_profile": ["demand_stats", "summarise_sales"],
    "trigger_level": ["reorder_level", "restock_threshold"],
    "order_quantity": ["units_to_order", "suggested_order"],
    "days_of_cover": ["stock_runway", "days_in_stock"],
    "observed": ["samples", "known_days"],
    "spread": ["variability", "scatter"],
    "inbound": ["on_order", "in_transit"],
}


def generate(rng: Random) -> str:
    top = rng.choice([0, 1, 6, 12, 12, 30])
    sales = [None if rng.random() < 0.15 else rng.randint(0, top) for _ in range(rng.randrange(11))]
    kind = rng.randrange(4)
    if kind == 0:
        return f"demand_profile({sales}{rng.choice(['', '', '', ', 0', ', 1', ', 3', ', 5'])})"
    if kind == 1:
        return f"trigger_level({sales}, {rng.choice([0, 1, 3, 4, 10])}{rng.choice(['', '', ', 1.5'])})"
    if kind == 2:
        return f"days_of_cover({rng.choice([-3, 0, 1, *rng.sample(range(2, 120), 4)])}, {sales})"
    on_hand, inbound = rng.randint(-4, 25), rng.choice([0, 6, 12])
    trigger = max(0, on_hand + inbound + rng.choice([-5, -1, 0, 0, 3, 9]))
    target = trigger + rng.choice([0, 0, 7, 12, 25])
    return f"order_quantity({on_hand}, {inbound}, {trigger}, {target}{rng.choice(['', '', ', 1', ', 10'])})"
