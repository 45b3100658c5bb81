from random import Random

ALIASES = {
    "drift_per_day": ["daily_drift", "trend"],
    "days_to_recalibrate": ["days_in_spec", "service_due_in"],
    "first_shift": ["cusum_alarm", "shift_day"],
    "outliers": ["disagreeing", "suspect_sensors"],
    "centre": ["midpoint", "mean_day"],
    "upward": ["high_sum", "warm_sum"],
    "downward": ["low_sum", "cold_sum"],
    "consensus": ["typical", "middle"],
}


def generate(rng: Random) -> str:
    level = rng.randint(-4, 4)
    step = rng.choice([-1, 0, 1])
    size = rng.choice([0, 1, 2, 3, 4, 5, 6, 7])
    offsets = [(level + step * day + rng.randint(-1, 1)) / 4 for day in range(size)]
    kind = rng.random()
    if kind < 0.17:
        return f"drift_per_day({offsets})"
    if kind < 0.5:
        return f"days_to_recalibrate({offsets}{rng.choice(['', '', '', ', 1.0', ', 0.5', ', 3.0'])})"
    if kind < 0.78:
        return f"first_shift({offsets}{rng.choice(['', '', '', ', 0.0', ', 0.5, 0.5', ', 0.25, 2.0'])})"
    names = rng.sample(["r1", "r2", "r3", "r4", "r5"], rng.choice([0, 2, 2, 3, 3, 4, 5, 5]))
    readings = {name: 21 + rng.choice([-4, -1.5, 0.0, 0.0, 0.0, 0.5, 1.5, 1.75, 5]) for name in names}
    return f"outliers({readings}{rng.choice(['', '', ', 0.5'])})"
