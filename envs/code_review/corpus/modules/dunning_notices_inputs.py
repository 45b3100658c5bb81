from datetime import date, timedelta
from random import Random

ALIASES = {
    "Debt": ["Receivable", "OpenInvoice"],
    "late_interest": ["arrears_interest", "interest_owed"],
    "average_delay": ["weighted_lateness", "mean_days_late"],
    "DAYS_FOR_LEVEL": ["WAIT_DAYS", "ESCALATION_DAYS"],
    "outbox": ["letters", "to_send"],
    "exposure": ["total_owed", "outstanding"],
    "smallest": ["chase_from", "min_amount"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.2:
        rest = rng.choice(["", "", ", 4.5", ", 12.0"])
        return f"late_interest({rng.randrange(200_000)}, {rng.choice([-2, 0, 7, 7, 8, 8, 30, 95])}{rest})"
    today = date(2025, 3, 1) + timedelta(rng.randrange(90))
    debts = []
    for ref in rng.sample("ABCD", rng.choice([0, 1, 2, 2, 3, 3])):
        level = rng.choice([0, 0, 1, 1, 2, 2, 3])
        late = rng.choice([-5, 45, 45, (3, 14, 30, 60)[level], (3, 14, 30, 60)[level], (2, 13, 29, 9)[level]])
        cents = rng.choice([199, 200, rng.randrange(300, 3000), *rng.sample(range(6000, 90_000), 3)])
        debts.append(f"Debt({ref!r}, {cents}, {today - timedelta(late)!r}{f', {level}' if level else ''})")
    if rng.random() < 0.3:
        return f"average_delay([{', '.join(debts)}], {today!r})"
    return f"notices([{', '.join(debts)}], {today!r}{rng.choice(['', '', '', ', 0', ', 2000'])})"
