from random import Random

ALIASES = {
    "Breaker": ["CircuitBreaker", "Fuse"],
    "LONGEST_PAUSE": ["MAX_COOLDOWN", "PAUSE_CAP"],
    "TRIALS_NEEDED": ["PROBES_TO_CLOSE", "REQUIRED_TRIALS"],
    "_failures": ["_error_streak", "_misses"],
    "_successes": ["_good_trials", "_probes_passed"],
    "_trips": ["_openings", "_times_opened"],
    "_paused_until": ["_retry_at", "_open_until"],
}


def generate(rng: Random) -> str:
    threshold, cooldown = rng.choice([(3, 10), (3, 10), (2, 10), (1, 10), (1, 4), (2, 25), (1, 15)])
    arguments = [threshold, cooldown] if cooldown != 10 else [threshold] if threshold != 3 else []
    lines = [f"b = Breaker({', '.join(map(str, arguments))})"]
    now = rng.randrange(6)
    script = rng.choice(["FFFF", "FSSFF", "FSFSS", "FPSPS", "FFSSF", "SFP", "FPFP", "FSSSF"])
    opening = rng.choice(["", "", "", "S", "FS"]) + "F" * (threshold - 1)
    for step, letter in enumerate((opening + script)[:9]):
        method = {"F": "failed", "S": "succeeded", "P": "phase"}[letter]
        lines.append(f"b.{method}({now})")
        if letter == "F" and step >= len(opening):
            now += rng.choice([cooldown - 1, cooldown, cooldown, cooldown * 2, 40, 40, 45])
        else:
            now += rng.randrange(2)
    return "\n".join(lines)
