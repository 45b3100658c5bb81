from datetime import datetime
from random import Random

ALIASES = {
    "expand_field": ["field_values", "parse_field"],
    "next_run": ["next_fire", "next_occurrence"],
    "CronError": ["ScheduleError", "BadSchedule"],
    "selected": ["chosen", "picked"],
    "stride": ["interval", "increment"],
    "lowest": ["minimum", "floor_value"],
    "highest": ["maximum", "top_value"],
    "upcoming": ["horizon", "coming_days"],
}


def _term(rng: Random, low: int, high: int) -> str:
    first = rng.randint(low, high)
    if rng.random() < 0.13:
        return rng.choice(["*/0", "*/0", "x", "", f"{high + 1}", f"{low - 1}", f"{high}-{low}"])
    step = rng.choice([2, 3, 5] if high < 30 else [10, 15, 20])
    span = f"{first}-{min(high, first + rng.randrange(6))}"
    return rng.choice([f"{first}", f"{low}", f"{high}", span, f"{span}/2", f"*/{step}", f"{first}/{step}"])


def generate(rng: Random) -> str:
    if rng.random() < 0.5:
        low, high = rng.choice([(0, 59), (0, 59), (1, 12), (0, 6)])
        field = ",".join(_term(rng, low, high) for _ in range(rng.choice([1, 1, 2, 3])))
        return f"expand_field({field!r}{'' if high == 59 else f', {low}, {high}'})"
    after = datetime(2025, 3, rng.randint(1, 31), rng.choice([0, 9, 17, 23]), rng.choice([0, 30, 59]))
    fields = [
        rng.choice([str(after.minute), "*", _term(rng, 0, 59)]),
        rng.choice([str(after.hour), "*", _term(rng, 0, 23)]),
        rng.choice([str(after.isoweekday() % 7), "*", _term(rng, 0, 6)]),
    ]
    odd = [fields[:2], [*fields, "*"], ["0", "24", "*"], ["0", "9", "7"]]
    weekly = [str(after.minute), str(after.hour), str(after.isoweekday() % 7)]
    chosen = rng.choices([fields, weekly, rng.choice(odd)], weights=[7, 1, 2])[0]
    return f"next_run({' '.join(chosen)!r}, {after!r})"
