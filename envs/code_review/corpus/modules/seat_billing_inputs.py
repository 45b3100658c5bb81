from datetime import date, timedelta
from random import Random

ALIASES = {
    "billable_seats": ["paid_seats", "charged_seats"],
    "days_left": ["remaining_days", "days_to_go"],
    "change_charge": ["prorate", "proration_amount"],
    "FREE_SEATS": ["INCLUDED_SEATS", "SEAT_ALLOWANCE"],
    "difference": ["delta", "seat_change"],
    "fraction": ["leftover", "remainder"],
    "first": ["begin", "counted_from"],
}


def generate(rng: Random) -> str:
    start = date(2024, 1, 1) + timedelta(rng.randrange(400))
    length = rng.choice([-1, 0, 27, 29, 30])
    today = start + timedelta(rng.choice([-3, 0, length, length + 1, rng.randrange(30)]))
    change = f"{rng.choice([499, 1000, 1250])}, {rng.randrange(8)}, {rng.randrange(8)}, {rng.randrange(29)}"
    return rng.choices(
        [
            f"billable_seats({rng.randrange(12)})",
            f"days_left({start!r}, {start + timedelta(length)!r}, {today!r})",
            f"change_charge({change})",
            f"change_charge({change}, {rng.choice([0, 28, 31])})",
        ],
        weights=[1, 4, 2, 3],
    )[0]
