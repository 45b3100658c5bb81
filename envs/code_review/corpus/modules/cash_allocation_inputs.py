from fractions import Fraction
from random import Random

ALIASES = {
    "allocate": ["apportion", "split_amount"],
    "round_to_coin": ["cash_round", "nearest_coin"],
    "convert": ["exchange_amount", "to_currency"],
    "weights": ["ratios", "stakes"],
    "spare": ["leftover", "unassigned"],
    "ranking": ["by_remainder", "priority"],
    "position": ["slot", "idx"],
}


def generate(rng: Random) -> str:
    amount = rng.choices([rng.randint(-1, 2), rng.randrange(3, 5000), -rng.randrange(3, 900)], [2, 6, 2])[0]
    kind = rng.randrange(4)
    if kind < 2:
        weights = rng.choices([-1, 0, 1, 2, 3, 7], [1, 3, 8, 4, 4, 3], k=rng.choice([0, 1, 2, 3, 3, 4, 4, 5]))
        return f"allocate({amount}, {weights})"
    if kind == 2:
        return f"round_to_coin({amount}{rng.choice(['', '', '', ', 0', ', 1', ', 2', ', 10', ', 50'])})"
    rate = Fraction(rng.choice([-100, 0, 50, 50, 87, 100, 109, 150, 250, 14_950]), 100)
    return f"convert({amount}, {rate!r}{rng.choice(['', '', ', 0', ', 2, 0', ', 3, 2', ', 2, 3'])})"
