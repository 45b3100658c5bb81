from datetime import date, timedelta
from random import Random

ALIASES = {
    "merge_spans": ["coalesce", "join_ranges"],
    "gaps": ["find_gaps", "missing_ranges"],
    "coverage": ["covered_share", "completeness"],
    "by_month": ["split_months", "monthly_parts"],
    "tolerance": ["slack", "max_gap"],
    "cursor": ["position", "next_day"],
    "joined": ["merged", "combined"],
    "closing": ["final_day", "until"],
}


def generate(rng: Random) -> str:
    origin = date(rng.choice([2023, 2024]), rng.choice([1, 2, 6, 12]), rng.choice([1, 10, 20, 28]))

    def span(offset: int, length: int) -> tuple[date, date]:
        return origin + timedelta(offset), origin + timedelta(offset + length)

    kind = rng.randrange(7)
    if kind == 0:
        first, last = span(0, rng.choice([0, 5, 31, 45, 70]))
        return f"by_month({(first, rng.choice([last, max(first, last.replace(day=1))]))!r})"
    if kind < 3:
        spans = [span(rng.randrange(12), rng.randrange(5)) for _ in range(rng.choice([0, 2, 2, 3, 3, 3, 4]))]
        return f"merge_spans({spans!r}{rng.choice(['', '', '', ', 0', ', 1', ', 2', ', -1'])})"
    spans = [span(rng.randint(-4, 9), rng.randrange(5)) for _ in range(rng.choice([0, 1, 1, 2, 2, 2]))]
    return f"{'gaps' if kind < 6 else 'coverage'}({spans!r}, {span(0, rng.choice([0, 2, 5, 6, 8]))!r})"
