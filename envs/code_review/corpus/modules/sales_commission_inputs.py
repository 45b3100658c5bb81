from random import Random

ALIASES = {
    "CommissionPlan": ["RepAccount", "IncentivePlan"],
    "BOOSTED_PERCENT": ["ACCELERATED_PERCENT", "OVER_QUOTA_PERCENT"],
    "attainment": ["quota_progress", "achievement"],
    "settle": ["close_period", "run_payout"],
    "_advance": ["_draw_balance", "_recoverable"],
    "_revenue": ["_bookings", "_credited"],
    "portion": ["slice_size", "rep_part"],
}


def generate(rng: Random) -> str:
    quota = rng.choice([0, 5000, 8000, 10_000, 15_000])
    lines = [f"rep = CommissionPlan({quota}{rng.choice(['', '', ', 0', ', 800'])})"]
    for step in rng.choice(["bas", "bbas", "bsbs", "bsbas", "sbs", "bbsa", "bsbsbs"]):
        if step == "b":
            deal = rng.choices([rng.randrange(500, 25_000), -rng.randrange(1, 6000), quota], [7, 2, 1])[0]
            share = rng.choices(["", ", 50", ", 33", ", 1", ", 100", ", 0", ", 101"], [14, 3, 3, 1, 1, 1, 1])[
                0
            ]
            lines.append(f"rep.book({deal}{share})")
        else:
            lines.append("rep.attainment()" if step == "a" else "rep.settle()")
    return "\n".join(lines)
