from random import Random

ALIASES = {
    "Preference": ["MediaRange", "AcceptEntry"],
    "parse_accept": ["read_accept", "parse_preferences"],
    "quality_of": ["score_offer", "offer_quality"],
    "negotiate": ["choose_format", "best_offer"],
    "_weight": ["_q_value", "_read_q"],
    "halves": ["sides", "type_parts"],
    "winner": ["chosen", "pick"],
    "wishes": ["ranked", "accepted"],
}
TYPES = ["text/csv", "text/html", "application/json", "image/png"]
WEIGHTS = ["", "", "", ";q=0.5", ";q=0.5", "; q=0.8", ";q=0", ";q=1.5", ";q=-1", ";q=hi", ";q=0.12345"]


def generate(rng: Random) -> str:
    ranges = [*TYPES, *TYPES, "text/*", "text/*", "*/*", "*/*", "TEXT/CSV", "text", "text/", "a/b/c"]
    header = rng.choice([",", ", "]).join(
        rng.choice(ranges) + rng.choice(["", "", "", ";v=0.2"]) + rng.choice(WEIGHTS)
        for _ in range(rng.choice([0, 1, 2, 2, 3, 3, 4]))
    )
    offers = rng.sample(TYPES, rng.choice([0, 1, 2, 2, 3, 3]))
    return rng.choices(
        [
            f"parse_accept({header!r})",
            f"quality_of({rng.choice(TYPES)!r}, {header!r})",
            f"negotiate({offers!r}, {header!r})",
            f"negotiate({offers!r})",
        ],
        weights=[5, 4, 5, 1],
    )[0]
