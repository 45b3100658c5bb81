from random import Random

ALIASES = {
    "WeekTotals": ["WeeklyHours", "HoursSummary"],
    "snap": ["round_punch", "to_grid"],
    "paid_minutes": ["shift_minutes", "payable_time"],
    "week_totals": ["summarise_week", "tally_week"],
    "mean_drift": ["average_rounding", "rounding_error"],
    "grid": ["increment", "interval"],
    "surplus": ["over_cap", "spill"],
    "ordinary": ["straight_time", "base_minutes"],
}


def _shift(rng: Random, lengths: list[int]) -> tuple[int, int]:
    clock_in = rng.choice([0, 480, 487, 488, 540, 1320, 1439, rng.randrange(1440)])
    return clock_in, (clock_in + rng.choice(lengths) + rng.choice([0, 0, 0, -4, 8])) % 1440


def generate(rng: Random) -> str:
    kind = rng.randrange(8)
    grid = rng.choice(["", "", "", ", 0", ", 6", ", 10"])
    if kind == 0:
        return f"snap({rng.randrange(1440)}{grid})"
    if kind == 1:
        return f"mean_drift({[rng.randrange(1440) for _ in range(rng.choice([0, 1, 3, 3, 4]))]!r}{grid})"
    if kind < 5:
        clock_in, clock_out = _shift(rng, [0, 240, 360, 375, 480, 540, 555])
        if rng.random() < 0.2:
            clock_in, clock_out = rng.sample([clock_in, rng.choice([-1, 1440])], 2)
        return f"paid_minutes({clock_in}, {clock_out})"
    shifts = [_shift(rng, [255, 480, 510, 525, 600]) for _ in range(rng.choice([0, 1, 2, 3, 5, 6, 7]))]
    return f"week_totals({shifts!r}{rng.choice(['', '', '', ', 10', ', 20'])})"
