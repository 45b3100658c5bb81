from random import Random

ALIASES = {
    "graduated_cost": ["tiered_cost", "stepped_charge"],
    "volume_cost": ["bulk_cost", "flat_tier_charge"],
    "monthly_bill": ["usage_invoice", "bill_usage"],
    "_starts": ["_checked_bounds", "_tier_floors"],
    "opening": ["from_unit", "lower"],
    "billable": ["chargeable", "overage"],
    "included": ["allowance", "free_units"],
}


def generate(rng: Random) -> str:
    firsts = [1, *sorted(rng.sample([11, 51, 101, 250], rng.randrange(4)))]
    used = rng.choice([0, 1, rng.choice(firsts), rng.choice(firsts) - 1, *rng.sample(range(2, 400), 5)])
    if rng.random() < 0.14:
        firsts = rng.choice([[], [0, 10], [2, 20], [1, 10, 10], [1, 50, 20]])
    tiers = [(first, rng.choice([0.25, 0.75, 1.5, 2.0, 4.25, 9.0])) for first in firsts]
    name = rng.choice(["graduated_cost", "volume_cost", "monthly_bill", "monthly_bill"])
    rest = ""
    if name == "monthly_bill":
        rest = rng.choice(["", "", "", ", 10", f", {used}", f", {max(0, used - 1)}", ", 5, 0", ", 0, 250"])
    return f"{name}({tiers}, {used}{rest})"
