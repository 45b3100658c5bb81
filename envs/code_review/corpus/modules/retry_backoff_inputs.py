from random import Random

ALIASES = {
    "backoff": ["retry_delay", "wait_before"],
    "jittered": ["with_jitter", "scatter"],
    "retry_times": ["retry_schedule", "plan_retries"],
    "retries_left": ["budget_left", "spare_retries"],
    "should_retry": ["may_retry", "worth_retrying"],
    "elapsed": ["clock", "waited"],
    "allowance": ["quota", "permitted"],
}


def generate(rng: Random) -> str:
    base = rng.choice([0.25, 1.0, 1.5, 4.0])
    requests = rng.choice([0, 10, rng.randrange(60), rng.randrange(400)])
    spent = max(0, max(3, requests // 5) + rng.choice([-9, -3, -1, -1, 0, 1]))
    kind = rng.randrange(5)
    if kind == 0:
        extra = rng.choice(["", "", f", {base}", f", {base}, {rng.choice([5.0, 60.0])}"])
        return f"backoff({rng.choice([0, 0, 1, *range(9)])}{extra})"
    if kind == 1:
        draw = rng.choice([0.0, 0.5, 1.0, *(round(rng.random(), 3) for _ in range(4))])
        return f"jittered({base}, {draw}{rng.choice(['', '', ', 0.1', ', 0.5'])})"
    if kind == 2:
        deadline = base * rng.choice([0.5, 1, 3, 7, 10, 15, 40, 70])
        return f"retry_times({base}, {deadline}{rng.choice(['', '', '', ', 0', ', 2', ', 6'])})"
    if kind == 3:
        return f"retries_left({requests}, {spent}{rng.choice(['', '', ', 10', ', 50'])})"
    status = rng.choice([200, 428, 429, 429, 501, 502, 502, 503, 504, 504, 505])
    return f"should_retry({status}, {requests}, {spent})"
