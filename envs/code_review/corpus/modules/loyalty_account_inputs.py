from random import Random

ALIASES = {
    "LoyaltyAccount": ["RewardsAccount", "PointsWallet"],
    "LOT_LIFETIME": ["VALID_DAYS", "POINT_LIFESPAN"],
    "_lots": ["_grants", "_awards"],
    "_earned": ["_lifetime_points", "_status_points"],
    "at_risk": ["expiring_soon", "about_to_lapse"],
    "lapses": ["expires_on", "void_from"],
    "wanted": ["cost", "requested"],
}


def generate(rng: Random) -> str:
    first = rng.choice([49, 50, 51, 120, 499, 500, 1999, 2000])
    lines = ["acct = LoyaltyAccount()", f"acct.earn({first * 100 + rng.choice([0, 99])}, 0)"]
    for day in sorted(rng.sample([1, 10, 40, 200], rng.randrange(3))):
        cents = rng.choices([rng.randrange(40_000), 0, -1], [8, 1, 1])[0]
        lines.append(f"acct.earn({cents}, {day})")
    for day in sorted(rng.choices([200, 250, 334, 335, 364, 365, 366], k=rng.randint(1, 3))):
        if rng.random() < 0.65:
            wanted = rng.choice([49, 50, first - 1, first, first + 1, rng.randrange(50, 300)])
            lines.append(f"acct.redeem({wanted}, {day})")
        else:
            lines.append(f"acct.at_risk({day}{rng.choice(['', '', '', ', 1', ', 120'])})")
    lines.append(f"acct.balance({rng.choice([day, day, max(day, 365)])})")
    if rng.random() < 0.4:
        lines.append("acct.multiplier")
    return "\n".join(lines)
