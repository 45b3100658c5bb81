from random import Random

ALIASES = {
    "parse_duration": ["read_duration", "to_seconds"],
    "format_duration": ["spell_duration", "duration_text"],
    "parse_size": ["read_size", "to_bytes"],
    "SECONDS": ["UNIT_SECONDS", "TIME_UNITS"],
    "PREFIXES": ["MAGNITUDES", "SIZE_LETTERS"],
    "pieces": ["chunks", "spelled"],
    "scale": ["factor", "multiplier"],
    "rest": ["remainder", "leftover"],
}


def generate(rng: Random) -> str:
    kind = rng.randrange(3)
    if kind == 0:
        text = "".join(f"{rng.randrange(60)}{unit}" for unit in "dhms" if rng.random() < 0.6)
        if rng.random() < 0.25:
            text = rng.choice(["", "-", "", "5m1h", "1h1h", "90", "2H"])
        return f"parse_duration({rng.choice(['', '', '-']) + text!r})"
    if kind == 1:
        seconds = rng.choice(
            [0, 1, 60, 3601, 86400, *(rng.randrange(top) for top in (4000, 90000, 400000, 900000))]
        )
        return (
            f"format_duration({seconds * rng.choice([1, 1, -1])}{rng.choice(['', '', ', 1', ', 3', ', 4'])})"
        )
    number = f"{rng.randrange(40)}{rng.choice(['', '', '.5', '.1', '.25', '.007'])}"
    unit = rng.choice(["B", "B", "KB", "MB", "GB", "KiB", "MiB", "GiB", "kb", ""])
    return f"parse_size({number + rng.choice(['', ' ']) + unit!r})"
