from random import Random

ALIASES = {
    "Histogram": ["LatencyBuckets", "TimingHistogram"],
    "observe": ["add_sample", "track"],
    "average": ["mean_latency", "mean_ms"],
    "_tallies": ["_counts", "_hits"],
    "_total_ms": ["_latency_sum", "_summed"],
    "slot": ["position", "bucket_index"],
    "below": ["passed", "seen"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.07:
        return f"h = Histogram({rng.choice([[], [0, 10], [10, 10], [50, 20], [5, 20, 20]])})"
    bounds = sorted(rng.sample([1, 10, 25, 50, 100, 250], rng.randint(1, 4)))
    lines = [f"h = Histogram({bounds})"]
    for _ in range(rng.choice([0, 1, 2, 3, 4, 4, 5, 5])):
        latency = rng.choices([rng.randint(0, bounds[-1]), rng.choice(bounds), 0, 300, -1], [12, 4, 2, 3, 1])[
            0
        ]
        lines.append(f"h.observe({latency}{rng.choice(['', '', ', 2', ', 3', ', 7'])})")
    lines.append(f"h.percentile({rng.choice([0, 1, 25, 50, 50, 50, 75, 90, 99, 100, 100, 101])})")
    lines += rng.sample(["h.percentile()", "h.average()"], rng.randint(1, 2))
    return "\n".join(lines)
