from random import Random

ALIASES = {
    "reimbursable": ["allowed_amount", "within_policy"],
    "first_duplicate": ["find_repeat", "suspected_double"],
    "route": ["assign_approver", "triage"],
    "Approver": ["Signer", "ApprovalLevel"],
    "ceiling": ["per_head", "person_cap"],
    "tolerance": ["margin", "slack"],
    "allowed": ["payable", "approved_total"],
}


def _expense(rng: Random) -> str:
    category = rng.choice(["meal", "hotel", "taxi"])
    cents = rng.choices([0, 1, rng.randrange(100, 4000), rng.randrange(4000, 30_000)], [2, 1, 10, 12])[0]
    if rng.random() < 0.25:
        return f"Expense({category!r}, {rng.choice([2500, 2501, cents])}, receipt=False)"
    people = rng.choices(["", ", 2", ", 3", ", 0"], [14, 4, 2, 2])[0]
    return f"Expense({category!r}, {cents}{people})"


def generate(rng: Random) -> str:
    kind = rng.randrange(10)
    if kind < 3:
        return f"reimbursable({_expense(rng)})"
    if kind == 3:
        total = rng.choice([5000, 5001, 24_999, 25_000])
        meal = rng.randrange(500, 4000, 100)
        return f"route([Expense('meal', {meal}), Expense('hotel', {total - meal}, 2)])"
    claim = [_expense(rng) for _ in range(rng.randrange(3))]
    if rng.random() < (0.8 if kind < 7 else 0.3):
        cents = rng.randrange(500, 3500, 10)
        near = cents + rng.choice([-200, -51, -50, 0, 50, 51])
        claim += [f"Expense('meal', {cents})", f"Expense({rng.choice(['meal', 'meal', 'taxi'])!r}, {near})"]
        rng.shuffle(claim)
    if kind < 7:
        return f"first_duplicate([{', '.join(claim)}]{rng.choice(['', '', '', ', 0', ', 200'])})"
    return f"route([{', '.join(claim)}])"
