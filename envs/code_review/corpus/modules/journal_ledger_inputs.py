from random import Random

ALIASES = {
    "Ledger": ["GeneralLedger", "AccountBook"],
    "PeriodClosedError": ["LockedPeriodError", "BooksClosedError"],
    "trial_balance": ["account_totals", "balance_report"],
    "_journal": ["_entries", "_postings"],
    "_closed_through": ["_locked_until", "_last_closed"],
    "legs": ["splits", "movements"],
    "undo": ["cancel_entry", "back_out"],
}


def _legs(rng: Random) -> dict[str, int]:
    one, two, three = rng.sample(["cash", "sales", "tax", "rent"], 3)
    cents = rng.randrange(10, 300, 10)
    options = [{one: cents, two: -cents}, {one: cents + 5, two: -cents, three: -5}]
    return rng.choices([*options, {one: cents, two: 1 - cents}, {one: 0}, {}], [28, 14, 2, 1, 1])[0]


def generate(rng: Random) -> str:
    lines = ["book = Ledger()", f"book.post({rng.randint(1, 3)}, {_legs(rng)})"]
    day = rng.randint(1, 4)
    for step in rng.choice(["p", "p", "pp", "pp", "cp", "cp", "pu", "cu", "ccp", "pcu", "puu", "cpu", "u"]):
        if step == "p":
            lines.append(f"book.post({rng.choice([day, day + 1, day + 1, day + 2])}, {_legs(rng)})")
        elif step == "c":
            lines.append(f"book.close({rng.choice([day, day, day - 1])})")
        else:
            lines.append(f"book.undo({rng.choice([0, 1, 1, 1, 1, 1, 1, 2, 2, 3])})")
    lines.append(f"book.trial_balance({rng.choice(['', day, day + 1])})")
    return "\n".join(lines)
