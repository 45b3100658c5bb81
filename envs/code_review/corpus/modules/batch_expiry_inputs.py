from datetime import date
from random import Random

ALIASES = {
    "ColdRoom": ["ChilledStore", "PerishableStock"],
    "ShortageError": ["OutOfStockError", "InsufficientStockError"],
    "discard_expired": ["write_off", "clear_expired"],
    "waste_percent": ["spoilage_rate", "loss_percent"],
    "_batches": ["_lots", "_by_expiry"],
    "_binned": ["_wasted", "_scrapped"],
    "cutoff": ["earliest_ok", "threshold"],
}


def generate(rng: Random) -> str:
    lines = ["room = ColdRoom()"]
    sizes = rng.choices([0, 1, 4, 6, 9, 15], [1, 2, 4, 4, 4, 4], k=rng.choice([1, 2, 2, 3]))
    lines += [f"room.receive({size}, {date(2025, 5, rng.randint(4, 7))!r})" for size in sizes]
    day = rng.randint(1, 3)
    for step in rng.choice(["s", "ss", "sd", "sd", "sd", "d", "ds", "dd"]):
        if step == "s":
            units = rng.choice([0, 1, 2, 3, 5, sizes[0], sum(sizes), sum(sizes) + 1])
            lines.append(
                f"room.ship({units}, {date(2025, 5, day)!r}{rng.choice(['', '', '', ', 0', ', 3'])})"
            )
        else:
            day += rng.randint(2, 5)
            lines.append(f"room.discard_expired({date(2025, 5, day)!r})")
    return "\n".join([*lines, "room.waste_percent()"])
