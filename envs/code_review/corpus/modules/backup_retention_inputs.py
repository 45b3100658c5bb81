from datetime import date, timedelta
from random import Random

ALIASES = {
    "retained": ["backups_to_keep", "apply_retention"],
    "longest_gap": ["widest_hole", "max_days_missed"],
    "restore_point": ["pick_backup", "closest_backup"],
    "_monday": ["_week_start", "_week_of"],
    "_month_index": ["_month_number", "_month_of"],
    "taken": ["snapshot", "made_on"],
    "newer": ["successor", "last_seen"],
}


def generate(rng: Random) -> str:
    today = date(2023, 12, 20) + timedelta(rng.randrange(90))
    pool = [
        0,
        1,
        2,
        3,
        4,
        7,
        8,
        rng.randint(9, 14),
        rng.randint(15, 25),
        rng.randint(26, 45),
        rng.randint(46, 80),
    ]
    ages = rng.sample(pool, rng.choice([0, 1, 3, 4, 5, 5, 6, 6]))
    if rng.random() < 0.1:
        ages[-1:] = [-1]
    backups = [today - timedelta(age) for age in ages]
    kind = rng.random()
    if kind < 0.65:
        rule = f", {rng.randrange(4)}, {rng.randrange(4)}, {rng.randrange(4)}"
        return f"retained({backups!r}, {today!r}{rng.choice(['', rule])})"
    if kind < 0.78:
        return f"longest_gap({backups[:4]!r})"
    wanted = rng.choice([*backups[:3], today]) + timedelta(rng.choice([-1, 0, 2, 7, 7, 8, 8]))
    return f"restore_point({backups[:3]!r}, {wanted!r}{rng.choice(['', '', ', 0', ', 2'])})"
