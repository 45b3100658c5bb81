from random import Random

ALIASES = {
    "pack": ["make_batches", "group_records"],
    "even_sizes": ["split_evenly", "balanced_sizes"],
    "retune": ["adapt_size", "next_batch_size"],
    "FRAME_BYTES": ["RECORD_OVERHEAD", "HEADER_BYTES"],
    "pending": ["buffered", "current"],
    "framed": ["wire_size", "cost"],
    "surplus": ["extra", "leftover"],
}


def generate(rng: Random) -> str:
    kind = rng.random()
    if kind < 0.55:
        limit = rng.choice([30, 40, 100])
        arrival = rng.randrange(20)
        records = []
        for _ in range(rng.randrange(9)):
            records.append((arrival, rng.choice([0, 6, 6, 6, 7, 16, 16, limit - 4, limit - 3])))
            arrival += rng.choice([0, 1, 1, 5, 25, 49, 50])
        return f"pack({records}, {limit}{rng.choice(['', '', '', ', 2', ', 5, 25', ', 4, 100'])})"
    if kind < 0.73:
        return (
            f"even_sizes({0 if rng.random() < 0.2 else rng.randint(1, 30)}, {rng.choice([1, 4, 5, 8, 10])})"
        )
    goal = rng.choice([200, 200, 80])
    size = rng.choice([1, 3, 96, 100, rng.randint(1, 100), rng.randint(1, 100)])
    took = goal + rng.choice([-60, -21, -21, -20, 0, 20, 21, 21, 150])
    return f"retune({size}, {took}{'' if goal == 200 else f', {goal}'})"
