from random import Random

ALIASES = {
    "chargeable_weight": ["billed_weight", "rated_weight"],
    "is_oversize": ["too_large", "needs_handling"],
    "quote": ["shipping_price", "postage_for"],
    "STEP_PRICES": ["HALF_KILO_RATES", "INCREMENTS"],
    "volumetric": ["dim_weight", "by_volume"],
    "freight": ["carriage", "transport"],
    "basket": ["order_value", "cart_total"],
}


def generate(rng: Random) -> str:
    small = [rng.randint(5, 15) for _ in range(3)]
    medium = [rng.randrange(15, 60, 5) for _ in range(3)]
    long = [rng.choice([100, 101]), rng.randint(5, 20), 10]
    wide = [rng.choice([89, 90, 91]), *rng.choice([(40, 40), (30, 50), (35, 45)])]
    kind = rng.randrange(5)
    shape = rng.choices([small, medium, long, wide], [1, 1, 3, 4] if kind == 0 else [5, 3, 1, 1])[0]
    sides = tuple(rng.sample(shape, 3))
    kilos = rng.choices([0.0, 0.3, 1.0, rng.randint(11, 120) / 10], [1, 3, 2, 10])[0]
    if kind == 0:
        return f"is_oversize({sides})"
    if kind == 1:
        return f"chargeable_weight({kilos}, {sides}{rng.choice(['', '', ', 0', ', 4000'])})"
    zone = rng.choices(range(5), [1, 9, 5, 5, 1])[0]
    return f"quote({zone}, {kilos}, {sides}{rng.choice(['', '', ', 4999', ', 5000', ', 8200'])})"
