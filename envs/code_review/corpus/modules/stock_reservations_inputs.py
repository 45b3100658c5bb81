from random import Random

ALIASES = {
    "Shelf": ["StockPool", "ProductStock"],
    "_held_by": ["_live_units", "_reserved_for"],
    "_holds": ["_claims", "_reservations"],
    "deadline": ["expires_at", "ends_at"],
    "recount": ["stocktake", "correct_stock"],
    "increase": ["additional", "growth"],
    "drift": ["variance", "gap"],
}


def generate(rng: Random) -> str:
    stock = rng.randint(2, 9)
    ttl = rng.choice([600, 600, 60])
    lines = [f"bay = Shelf({stock}{'' if ttl == 600 else ', 60'})"]
    now = rng.choice([0, 10])
    first = rng.randint(1, stock)
    lines.append(f"bay.reserve('a', {first}, {now})")
    for step in rng.choice(["r", "rr", "rc", "c", "cr", "nc", "rn", "nr", "rnc", "rrc", "rcc"]):
        now += rng.choice([0, 0, 0, 0, 0, 0, 1, 5, ttl - 1, ttl])
        if step == "r":
            units = rng.choice([0, 1, 2, first, stock - first, stock - first + 1, stock, stock + 1])
            lines.append(f"bay.reserve({rng.choice('abb')!r}, {units}, {now})")
        elif step == "c":
            lines.append(f"bay.checkout({rng.choice('aaaaaaaab')!r}, {now})")
        else:
            lines.append(f"bay.recount({rng.choice([0, first - 1, stock, stock + 3])})")
    lines.append(f"bay.available({now + rng.choice([0, 0, ttl - 1, ttl])})")
    return "\n".join(lines)
