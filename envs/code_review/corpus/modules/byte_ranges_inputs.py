from random import Random

ALIASES = {
    "resolve_range": ["parse_range", "requested_span"],
    "missing_spans": ["find_gaps", "uncovered"],
    "resume_plan": ["chunks_to_send", "remaining_chunks"],
    "RANGE_HEADER": ["RANGE_PATTERN", "RANGE_SYNTAX"],
    "holes": ["gaps", "absent"],
    "frontier": ["next_needed", "cursor"],
    "parsed": ["found", "parts"],
}


def generate(rng: Random) -> str:
    length = rng.choice([0, 1, 65, 100, 128, rng.randint(2, 200), rng.randint(2, 200), rng.randint(2, 200)])
    if rng.random() < 0.5:
        first = rng.choice([0, length, max(0, length - 1), *(rng.randint(0, length) for _ in range(3))])
        last = max(0, rng.choice([first - 1, first - 1, first, first + 9, first + 30, length - 1, length]))
        bad = rng.choice(["bytes=-", "bytes=-", f"{first}-{last}", f"bytes={first}"])
        suffix = rng.choice([0, 1, 10, 25, length, length + 5])
        forms = [f"bytes={first}-{last}", f"bytes={first}-", f"bytes=-{suffix}", bad]
        return f"resolve_range({rng.choices(forms, [6, 2, 4, 2])[0]!r}, {length})"
    received = []
    first = rng.choice([0, 0, 1, 12])
    for _ in range(rng.randrange(5)):
        if first >= length:
            break
        last = max(first, min(length - rng.randint(1, 2), first + rng.choice([0, 4, 19, 49, 90])))
        received.append((first, last))
        first = rng.choice([first + 1, last + 1, last + 2, last + 15])
    rng.shuffle(received)
    if rng.random() < 0.5:
        return f"missing_spans({received}, {length})"
    return f"resume_plan({received}, {length}{rng.choice(['', '', ', 32', ', 50'])})"
