from random import Random

ALIASES = {
    "Purchase": ["Sale", "SoldItem"],
    "RefundDeniedError": ["LateReturnError", "WindowClosedError"],
    "RETURN_WINDOW": ["RETURN_DAYS", "LAST_RETURN_DAY"],
    "_worth": ["_value_of", "_share_for"],
    "_paid_back": ["_refund_total", "_credited"],
    "refunded_share": ["refund_ratio", "share_repaid"],
    "_postage": ["_delivery_fee", "_carriage"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.04:
        return f"Purchase({rng.choice([0, -1])}, {rng.randrange(5000)})"
    left = rng.randint(1, 7)
    total = 0 if rng.random() < 0.12 else rng.randrange(500, 20_000)
    lines = [f"order = Purchase({left}, {total}{rng.choice(['', '', ', 499', ', 750'])})"]
    while left and len(lines) < 4:
        units = rng.choices([rng.randint(1, left), 0, left + 1], [14, 1, 1])[0]
        age = rng.choice([0, 3, 9, 14, 14, 15, 15, 22, 30, 31])
        faulty = rng.random() < 0.25
        lines.append(f"order.refund({units}, {age}{', True' if faulty else ''})")
        if units <= left and (age <= 30 or faulty):
            left -= units
        if rng.random() < 0.2:
            break
    return "\n".join([*lines, "order.returnable()", "order.refunded_share()"])
