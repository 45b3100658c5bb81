from random import Random

ALIASES = {
    "_tolerated": ["_budget_share", "_failure_allowance"],
    "downtime_minutes": ["outage_allowance", "allowed_downtime"],
    "failures_left": ["budget_remaining", "spare_failures"],
    "burn_rate": ["spend_rate", "budget_burn"],
    "escalation": ["alert_level", "next_action"],
    "objective": ["slo", "goal"],
    "sustained": ["slow_burn", "long_rate"],
}


def generate(rng: Random) -> str:
    percent, unit = rng.choice([("99", 100), ("99.5", 200), ("99.9", 1000), ("95", 20)])
    if rng.random() < 0.12:
        percent = rng.choice(["0", "100", "0.5", "1"])
    objective = f'Decimal("{percent}")'
    burn = rng.choice([0, 1, 1, 2, 2, 5, 6, 6, 7])
    traffic = [(unit * 40, rng.randrange(3))] if rng.random() < 0.5 else []
    exact = rng.random() < 0.5
    for _ in range(rng.choice([0, 1, 2, 3, 3, 3, 4])):
        scale = rng.choice([0, 1, 1, 2, 3, 4])
        if exact or not scale:
            traffic.append((unit * scale, burn * scale))
        else:
            traffic.append((unit * scale + rng.randrange(unit), rng.randint(0, burn * scale * 2)))
    return rng.choices(
        [
            f"downtime_minutes({objective}{rng.choice(['', f', {rng.randint(1, 90)}'])})",
            f"failures_left({objective}, {traffic})",
            f"burn_rate({objective}, {traffic}{rng.choice(['', ', 2', ', 3'])})",
            f"escalation({objective}, {traffic})",
        ],
        [2, 2, 3, 6],
    )[0]
