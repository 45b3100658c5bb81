from random import Random

ALIASES = {
    "Order": ["SalesOrder", "CustomerOrder"],
    "TransitionError": ["WrongStateError", "IllegalActionError"],
    "PART_SHIPPED": ["IN_PROGRESS", "PARTIAL"],
    "_received": ["_paid_in", "_collected"],
    "_sent": ["_dispatched", "_units_out"],
    "_voided": ["_called_off", "_is_cancelled"],
    "_each": ["_item_price", "_rate"],
}


def generate(rng: Random) -> str:
    units, price = rng.randint(1, 8), rng.choice([99, 150, 300, 499, 800, 1250])
    total = units * price
    lines = [f"sale = Order({units}, {price})"]
    usual = ["F", "Fs", "Fs", "Fsc", "Fsc", "pF", "pFs", "pp", "pc", "Fc", "Fss"]
    awkward = ["Fssc", "ps", "Fp", "cp", "Fcs", "cc"]
    for step in rng.choice(usual if rng.random() < 0.85 else awkward):
        if step == "F":
            lines.append(f"sale.pay({total + rng.choice([0, 0, 0, 50])})")
        elif step == "p":
            lines.append(f"sale.pay({rng.choice([0, 1, total // 2, total // 3, total - 1])})")
        elif step == "s":
            lines.append(f"sale.ship({rng.choice(['', '', '', 0, 1, 2, units, units + 1])})")
        else:
            lines.append("sale.cancel()")
    return "\n".join([*lines, "sale.state"])
