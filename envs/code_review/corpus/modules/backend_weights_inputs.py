from random import Random

ALIASES = {
    "effective_weight": ["live_weight", "adjusted_weight"],
    "pick_order": ["smooth_sequence", "route_requests"],
    "worst_skew": ["max_imbalance", "largest_gap"],
    "nominal": ["configured", "full_weight"],
    "ramp": ["warmth", "readiness"],
    "winner": ["target", "leader"],
    "traffic": ["volume", "handled"],
}


def generate(rng: Random) -> str:
    names = rng.sample(["ams", "fra", "lon", "par"], rng.choice([0, 1, 2, 2, 3, 3, 3, 4, 4]))
    weights = {name: rng.choice([0, 1, 1, 2, 3, 5]) for name in names}
    kind = rng.randrange(3)
    if kind == 0:
        rate = rng.choice([0, 1, 10, 25, 49, 50, 75])
        extra = rng.choice(["", f", {rate}", f", {rate}, {rng.choice([0, 0, 1, 32, 128])}"])
        uptime = rng.choice([0, 15, 33, 45, 59, 60, 90])
        return f"effective_weight({rng.choice([0, 1, 7, 10, 100, 250])}, {uptime}{extra})"
    if kind == 1:
        return f"pick_order({weights}, {rng.randrange(8)})"
    served = {name: rng.randrange(40) for name in names if rng.random() < 0.8}
    return f"worst_skew({weights}, {served})"
