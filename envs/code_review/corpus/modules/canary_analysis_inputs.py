from random import Random

ALIASES = {
    "Cohort": ["VersionStats", "Arm"],
    "error_score": ["z_score", "failure_signal"],
    "slowdown": ["latency_change", "percent_slower"],
    "judge": ["assess", "evaluate"],
    "next_share": ["advance_rollout", "new_traffic"],
    "STAGES": ["ROLLOUT_STEPS", "TRAFFIC_LADDER"],
    "pooled": ["combined", "overall_rate"],
}


def _cohort(rng: Random, requests: int, errors: int, middle: int) -> str:
    samples = [[], [middle], [middle + 40, middle - 7, middle], [middle - 3, middle + 3]]
    return f"Cohort({requests}, {min(errors, requests)}, {rng.choices(samples, [1, 5, 4, 2])[0]})"


def generate(rng: Random) -> str:
    if rng.random() < 0.27:
        verdict = rng.choice(["PROMOTE", "PROMOTE", "PROMOTE", "HOLD", "ROLL_BACK"])
        share = rng.choice([0, 1, 5, 25, 50, 100, 100, 100, rng.randrange(100)])
        return f"next_share({share}, Verdict.{verdict})"
    sizes = [rng.choices([0, 1, 49, 50, 100, 400], [3, 1, 2, 5, 10, 6])[0] for _ in range(2)]
    errors = rng.choice([(0, 0), (rng.randrange(9), rng.randrange(9)), (rng.randrange(9), rng.randrange(16))])
    if rng.random() < 0.1:
        sizes, errors = [100, 100], rng.choice([(0, 4), (3, 10), (2, 8)])
    usual = rng.choice([100, 100, 200, 73])
    seen = usual * (100 + rng.choice([-30, -11, -10, 0, 4, 10, 11, 20, 21])) // 100
    pair = f"{_cohort(rng, sizes[0], errors[0], usual)}, {_cohort(rng, sizes[1], errors[1], seen)}"
    calls = [
        f"error_score({pair})",
        f"slowdown({pair})",
        f"judge({pair})",
        f"judge({pair}, {rng.choice([1, 100])})",
    ]
    return rng.choices(calls, [4, 2, 5, 1])[0]
