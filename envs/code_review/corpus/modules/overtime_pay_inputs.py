from random import Random

ALIASES = {
    "shift_hours": ["paid_hours", "hours_on_shift"],
    "classify": ["split_week", "bucket_hours"],
    "gross_pay": ["weekly_pay", "earnings"],
    "DAILY_LIMIT": ["STANDARD_DAY", "REGULAR_PER_DAY"],
    "surplus": ["over_limit", "spillover"],
    "worked": ["logged", "day_total"],
    "wage": ["hourly_rate", "base_rate"],
}


def generate(rng: Random) -> str:
    kind = rng.randrange(10)
    if kind < 4:
        begin = rng.randrange(0, 1440, 5)
        length = rng.choice([0, -1, 360, 361, rng.randrange(360), *rng.sample(range(362, 800), 3)])
        return f"shift_hours({begin}, {(begin + length) % 1440}{rng.choice(['', '', ', 0', ', 45'])})"
    if kind < 6:
        hours = f"Hours({rng.randrange(161) / 4}, {rng.randrange(40) / 4}, {rng.randrange(12) / 4})"
        return f"gross_pay({hours}, {rng.randrange(1200, 4000)})"
    week = rng.choices([0, 4.5, 7.75, 8, 8, 9.25, 12, 13.5, 24], k=rng.choice([0, 2, 4, 5, 5, 6, 6, 7, 7, 8]))
    if week and rng.random() < 0.14:
        week[-1] = rng.choice([-0.25, 24.25])
    return f"classify({week}{rng.choice(['', '', '', ', 35.0', ', 20.0'])})"
