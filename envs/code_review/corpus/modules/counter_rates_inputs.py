from random import Random

ALIASES = {
    "_gain": ["_delta", "_counted_between"],
    "step_rates": ["instant_rates", "pairwise_rates"],
    "per_minute": ["window_rate", "minute_rate"],
    "gains_by_bin": ["downsample", "binned_increase"],
    "stale_after": ["max_gap", "gap_limit"],
    "visible": ["in_window", "recent"],
    "edge": ["bin_start", "slot"],
}


def generate(rng: Random) -> str:
    second, value = rng.randrange(40), rng.randrange(200)
    samples = []
    for _ in range(rng.choice([0, 1, 2, 3, 4, 4, 5, 5, 6, 7])):
        samples.append((second, value))
        second += rng.choice([1, 7, 15, 15, 30, 30, 60, 61])
        value = rng.choice(
            [value, value + 1, rng.randrange(12), *(value + rng.randrange(90) for _ in range(3))]
        )
    kind = rng.random()
    if kind < 0.3:
        return f"step_rates({samples}{rng.choice(['', '', ', 15', ', 30'])})"
    if kind < 0.7:
        lookback = rng.choice([120, 120, 60, 300])
        marks = samples or [(0, 0)]
        now = rng.choice([marks[-1][0], marks[-1][0] - 1, marks[0][0] + lookback, marks[0][0] + lookback - 1])
        return f"per_minute({samples}, {now}{'' if lookback == 120 else f', {lookback}'})"
    return f"gains_by_bin({samples}{rng.choice(['', '', '', '', ', 30', ', 100', ', 1', ', 0', ', -10'])})"
