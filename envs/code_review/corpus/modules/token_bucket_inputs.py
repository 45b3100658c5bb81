from random import Random

ALIASES = {
    "TokenBucket": ["BurstLimiter", "RateBucket"],
    "acquire": ["try_spend", "consume"],
    "retry_after": ["wait_time", "seconds_until"],
    "_refill": ["_top_up", "_advance"],
    "_tokens": ["_level", "_balance"],
    "_updated": ["_last_seen", "_refilled_at"],
    "shortfall": ["deficit", "lacking"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.06:
        return f"bucket = TokenBucket({rng.choice(['0', '0, 2.0', '3, -0.5', '1, -1.0'])})"
    capacity = rng.randint(1, 6)
    rate = rng.choice(["", "", ", 0.0", ", 0.25", ", 0.5", ", 2.0"])
    lines = [f"bucket = TokenBucket({capacity}{rate})"]
    now = rng.choice([0.0, 0.0, 0.5])
    for step in range(rng.randint(4, 7)):
        cost = rng.choice([1, capacity, capacity, capacity + 1, rng.randint(0, capacity)])
        calls = [
            f"acquire({now}, {cost})",
            f"acquire({now})",
            f"retry_after({now}, {cost})",
            f"available({now})",
        ]
        lines.append("bucket." + rng.choices(calls, [3 if step else 20, 2, 3, 2])[0])
        now = max(0.0, now + rng.choice([0, 0.25, 0.5, 0.5, 1, 1.5, 4, -1]))
    return "\n".join(lines)
