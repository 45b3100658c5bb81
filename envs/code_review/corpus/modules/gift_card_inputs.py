from random import Random

ALIASES = {
    "GiftCard": ["StoreCard", "PrepaidCard"],
    "top_up": ["reload", "add_funds"],
    "cash_out": ["redeem_for_cash", "pay_out"],
    "GRACE_MONTHS": ["FREE_MONTHS", "IDLE_ALLOWANCE"],
    "_funds": ["_stored", "_value"],
    "_last_used": ["_active_at", "_last_activity"],
    "covered": ["taken", "debited"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.06:
        return f"GiftCard({rng.choice([499, 50_001])}, {rng.randrange(12)})"
    cents = rng.choice([500, 999, 1000, 2500, 7500, 49_000, 50_000])
    month = rng.choice([0, 0, 3])
    lines = [f"card = GiftCard({cents}{f', {month}' if month else ''})"]
    for _ in range(rng.randint(1, 4)):
        month += rng.choice([0, 1, 1, 5, 12, 13, 20])
        price = rng.choice([0, 1, cents, cents + 1, rng.randrange(4000), rng.randrange(4000)])
        load = rng.choice([0, 1, 1000, 1000, 2000, 2500, 5000, 50_000])
        calls = [f"pay({price}, {month})", f"pay({price}, {month}, False)", f"top_up({load}, {month})"]
        lines.append("card." + rng.choice([*calls, f"cash_out({month})"]))
    lines.append(f"card.balance({month + rng.choice([0, 12, 13, 16])})")
    return "\n".join(lines)
