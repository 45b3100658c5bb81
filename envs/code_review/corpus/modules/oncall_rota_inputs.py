from random import Random

ALIASES = {
    "Rota": ["OnCallSchedule", "Rotation"],
    "on_call": ["primary", "who_is_on"],
    "backup": ["secondary", "escalation_contact"],
    "next_duty": ["next_shift_day", "upcoming_duty"],
    "imbalance": ["unfairness", "load_skew"],
    "_overrides": ["_swaps", "_stand_ins"],
    "_people": ["_members", "_roster"],
    "fair": ["equal_share", "expected"],
}


def generate(rng: Random) -> str:
    people = rng.sample(["ana", "bo", "cy", "dee"], rng.choice([1, 2, 2, 3, 3, 3, 4]))
    lines = [f"rota = Rota({people!r}{rng.choice(['', '', ', 1', ', 2', ', 5'])})"]
    day = rng.choice([0, 3, 4, 6, 7, 10, 13, 14, 21])
    for _ in range(rng.choice([0, 1, 1, 2])):
        person = "zed" if rng.random() < 0.05 else rng.choice(people)
        length = rng.choice(["", "", ", 2", ", 3", ", 5"] * 3 + [", 14", ", 14", ", 15", ", 0"])
        lines.append(f"rota.cover({person!r}, {day - rng.choice([0, 0, 0, 1, 2])}{length})")
    queries = [
        f"rota.on_call({rng.choice([day, day, day + 1, day + 2, day + 7, 0, -1])})",
        f"rota.backup({day})",
        f"rota.next_duty({rng.choice(people)!r}, {day})",
        f"rota.imbalance({rng.choice([0, -1, 1, 10, 14, 17, 30])})",
    ]
    return "\n".join(lines + rng.sample(queries, 3))
