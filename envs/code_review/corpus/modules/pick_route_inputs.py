from random import Random

ALIASES = {
    "locate": ["parse_location", "read_label"],
    "serpentine": ["snake_order", "walking_order"],
    "tour_length": ["route_metres", "walk_length"],
    "BACK": ["REAR_BAY", "FAR_END"],
    "by_aisle": ["bays_in", "grouped"],
    "via_front": ["front_way", "near_route"],
    "goal": ["destination", "target"],
}


def _stop(rng: Random) -> tuple[int, int]:
    return rng.choice([1, 2, 4, 7]), rng.choice([1, 20, rng.randint(1, 20), rng.randint(1, 20)])


def generate(rng: Random) -> str:
    kind = rng.randrange(10)
    if kind < 2:
        aisle, bay = _stop(rng)
        bad = [f"0-{bay}", f"{aisle}-0", f"{aisle}-21", f"{aisle}/{bay}", f"{aisle}-{bay}b"]
        return f"locate({rng.choice([f'{aisle}-{bay}', rng.choice(bad)])!r})"
    if kind < 4:
        return f"distance({_stop(rng)}, {_stop(rng)})"
    labels = ["-".join(map(str, _stop(rng))) for _ in range(rng.randrange(8))]
    if kind < 7:
        return f"serpentine({labels})"
    return f"tour_length({labels}{rng.choice(['', '', ', False'])})"
