from random import Random

ALIASES = {
    "Policy": ["ScalingRule", "ScaleSettings"],
    "recommend": ["desired_replicas", "ideal_size"],
    "next_size": ["stabilise", "step_towards"],
    "TOLERANCE_POINTS": ["DEAD_BAND", "IGNORED_DEVIATION"],
    "known": ["reported", "present"],
    "patience": ["lookback", "settle_rounds"],
    "stride": ["max_drop", "decrement"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.5:
        policy, target = rng.choice([("", 60), ("", 60), ("2, 5", 60), ("0, 8, 40", 40), ("3, 20, 75", 75)])
        level = target + rng.choice([-target, -30, -6, -5, 0, 5, 6, 20, 60, 90])
        noise = rng.choice([0, 0, 3])
        size = rng.choice([0, 1, 2, 3, 4, 5, 7, 9, 12])
        readings = [None if rng.random() < 0.2 else level + rng.randint(0, noise) for _ in range(size)]
        return f"recommend(Policy({policy}), {readings})"
    running = rng.choice([0, 1, 1, 2, 3, 4, 8, 11, 12, 16])
    top = rng.choice([running // 2, running // 2, running, running + 2, running * 3 + 6])
    history = [rng.randint(top // 2, top) for _ in range(rng.choice([0, 1, 2, 3, 3, 4, 5]))]
    if history and rng.random() < 0.3:
        history[0] = running + 1
    return f"next_size({running}, {history}{rng.choice(['', '', '', ', 1', ', 2'])})"
