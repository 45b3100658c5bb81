from random import Random

ALIASES = {
    "Promise": ["Deferred", "Hedge"],
    "resolve": ["fulfil", "succeed"],
    "reject": ["fail", "abort"],
    "outcome": ["result", "await_answer"],
    "late_replies": ["losers", "stragglers"],
    "_settled": ["_done", "_ready"],
    "_claim": ["_win", "_take_turn"],
}


def generate(rng: Random) -> str:
    reply = rng.choice([f"p.resolve({rng.randint(1, 999)})", "p.reject()"])
    calls = [reply] * rng.randint(2, 3) + ["p.outcome()"] * rng.randint(1, 2)
    return f"p = Promise()\nin_threads({', '.join(rng.sample(calls, len(calls)))})\np.late_replies()"
