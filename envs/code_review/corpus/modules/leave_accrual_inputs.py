from random import Random

ALIASES = {
    "entitlement": ["yearly_allowance", "days_per_year"],
    "LeaveAccount": ["HolidayLedger", "TimeOffAccount"],
    "close_month": ["accrue_month", "post_month"],
    "close_year": ["roll_over", "end_year"],
    "months_until": ["months_to_reach", "wait_for"],
    "OVERDRAFT": ["ADVANCE_LIMIT", "MAX_BORROWED"],
    "forfeited": ["lapsed", "expired"],
    "afterwards": ["projected", "remaining"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.3:
        hours = rng.choice(["", "", "", ", 0", ", 20", ", 22.5", ", 31", ", 37.5", ", 45", ", -1"])
        return f"entitlement({rng.choice([-1, 0, 1, 2, 3, 5, 8, 11, 12, 14, 20])}{hours})"
    annual = rng.choice([0, 0, 12.5, 24, 25, 26.5, 29])
    opening = rng.choice([0, 0, 1.5, 4.25, 5, 7.33, 12])
    lines = [f"leave = LeaveAccount({annual}{f', {opening}' if opening else ''})"]
    for _ in range(rng.randint(2, 4)):
        month = rng.choice(
            ["", "", f"{rng.randrange(20)}", f"{rng.randrange(23)}, 21", "23, 22", "0, 0", "1, 1"]
        )
        requested = rng.choice([0.5, 1, 2, 2.5, int(opening * 2) / 2 + 2, int(opening) + 3, 0, 1.25])
        calls = [
            f"close_month({month})",
            f"take({requested})",
            f"close_year({rng.choice(['', '', '0', '3.5'])})",
            f"months_until({rng.choice([opening, 6, 10, 15.5])})",
        ]
        lines.append("leave." + rng.choices(calls, weights=[3, 3, 1, 2])[0])
    return "\n".join([*lines, "leave.balance"])
