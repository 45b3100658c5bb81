from random import Random

ALIASES = {
    "packed_weight": ["padded_weight", "weight_in_box"],
    "pack": ["fill_cartons", "cartonize"],
    "mismatches": ["failed_weighings", "suspect_cartons"],
    "TARE": ["EMPTY_WEIGHT", "BOX_WEIGHT"],
    "candidates": ["with_room", "options"],
    "chosen": ["fullest", "best"],
    "max_gross": ["weight_limit", "gross_cap"],
}


def generate(rng: Random) -> str:
    kind = rng.randrange(10)
    if kind == 0:
        grams = rng.choice([0, 1, rng.randrange(3000), rng.randrange(3000)])
        return f"packed_weight(Item('a', {grams}{rng.choice(['', ', True'])}))"
    if kind < 4:
        expected = [rng.randrange(300, 5000, 10) for _ in range(rng.randrange(5))]
        weighed = [
            g + rng.choice([-1, 1]) * (max(20, g // 50) + rng.choice([-15, 0, 1, 60])) for g in expected
        ]
        if rng.random() < 0.1:
            weighed.append(900)
        return f"mismatches({expected}, {weighed}{rng.choice(['', '', '', ', 5'])})"
    pool = rng.choice([[100, 250, 400], [300, 1600, 2400, 2400, 2401], [100, 1800, 2600, 3000, 4800]])
    goods = [
        f"Item({sku!r}, {rng.choice(pool)}{', True' if rng.random() < 0.2 else ''})"
        for sku in rng.sample("abcdef", rng.randrange(7))
    ]
    if rng.random() < 0.05:
        goods.append("Item('z', 4801)")
    return f"pack([{', '.join(goods)}]{rng.choice(['', '', '', '', ', 3200', ', 6000, 2'])})"
