from random import Random

ALIASES = {
    "WindowLimiter": ["SlidingLimiter", "RequestLog"],
    "hit": ["admit", "attempt"],
    "forget_idle": ["sweep", "prune_clients"],
    "estimate_hits": ["approximate_load", "weighted_hits"],
    "_logs": ["_history", "_by_client"],
    "stamps": ["arrivals", "recent"],
    "overlap": ["carry_over", "weight"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.3:
        span = rng.choice(["", "", "", ", 7", ", 30", ", 1", ", 0", ", -5"])
        return f"estimate_hits({rng.randrange(50)}, {rng.randrange(20)}, {rng.randrange(200)}{span})"
    window = rng.choice([5, 10, 60])
    lines = [f"gate = WindowLimiter({rng.randint(1, 3)}{'' if window == 60 else f', {window}'})"]
    now = rng.randrange(5)
    for step in range(rng.randint(5, 9)):
        if step > 1 and rng.random() < 0.25:
            now += rng.choice([0, window - 1, window])
            lines.append(f"gate.forget_idle({now})")
        else:
            lines.append(f"gate.hit({rng.choice('bbba')!r}, {now})")
            now += rng.choice([0, 0, 1, 1, 2, window - 1, window])
    return "\n".join(lines)
