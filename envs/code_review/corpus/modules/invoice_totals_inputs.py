from decimal import Decimal
from random import Random

ALIASES = {
    "line_net": ["net_amount", "line_subtotal"],
    "vat_summary": ["vat_breakdown", "tax_rows"],
    "amount_due": ["balance_due", "left_to_pay"],
    "CENT": ["PENNY", "MINOR_UNIT"],
    "bases": ["net_by_rate", "taxable"],
    "listed": ["full_price", "undiscounted"],
    "outstanding": ["unpaid", "open_amount"],
}


def _line(rng: Random) -> str:
    fields = [rng.choice([-2, 0, 1, 1, 2, 3, 12]), Decimal(rng.randrange(5, 6000, 5)).scaleb(-2)]
    fields += [rng.choice([0, 5, 10, 20]), rng.choice([-1, 0, 10, 10, 15, 25, 50, 100, 101])]
    return f"Line({', '.join(map(repr, fields[: rng.choice([2, 3, 4, 4])]))})"


def generate(rng: Random) -> str:
    kind = rng.randrange(10)
    if kind < 3:
        return f"line_net({_line(rng)})"
    if kind == 3:
        units = rng.randint(1, 30)
        paid = Decimal(units * 600 + rng.randint(-3, 3)).scaleb(-2)
        return f"amount_due([Line({units}, Decimal('5.00'))], {paid!r})"
    lines = ", ".join(_line(rng) for _ in range(rng.choice([0, 1, 2, 2, 3, 3])))
    if kind < 7:
        return f"vat_summary([{lines}])"
    payment = rng.choice(["", f", {Decimal(rng.randrange(200))!r}"])
    return f"amount_due([{lines}]{payment})"
