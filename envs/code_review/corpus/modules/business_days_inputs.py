from datetime import date, timedelta
from random import Random

ALIASES = {
    "observed": ["day_off_for", "observed_on"],
    "is_open": ["is_business_day", "is_workday"],
    "shift": ["add_business_days", "move_by"],
    "adjust": ["roll_date", "to_workday"],
    "days_between": ["workdays_between", "business_distance"],
    "last_open_day": ["month_close", "final_workday"],
    "to_go": ["remaining", "steps_left"],
    "holidays": ["closures", "public_holidays"],
}


def generate(rng: Random) -> str:
    when = date(rng.choice([2024, 2025]), rng.randint(1, 12), 1) + timedelta(
        rng.choice([-2, -1, -1, 0, 9, 17])
    )
    holidays = [when + timedelta(rng.choice([-2, -1, 0, 0, 1, 3])) for _ in range(rng.randrange(3))]
    target = when + timedelta(rng.choice([-9, -3, -1, 0, 1, 4, 12]))
    amount = rng.choice(["", "", ", 0", ", -1", f", {rng.randint(-7, 9)}", f", {rng.randint(2, 9)}"])
    rule = rng.choice(
        ["", "", ", Roll.FOLLOWING", ", Roll.PRECEDING", ", Roll.SAME_MONTH", ", Roll.SAME_MONTH"]
    )
    return rng.choices(
        [
            f"observed({when!r})",
            f"is_open({when!r}, {holidays!r})",
            f"shift({when!r}, {holidays!r}{amount})",
            f"adjust({when!r}, {holidays!r}{rule})",
            f"days_between({when!r}, {target!r}, {holidays!r})",
            f"last_open_day({when!r}, {holidays!r})",
        ],
        weights=[1, 1, 3, 5, 3, 1],
    )[0]
