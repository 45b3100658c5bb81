from random import Random

ALIASES = {
    "Term": ["Condition", "Clause"],
    "parse_query": ["read_query", "query_terms"],
    "number_matches": ["compare_number", "numeric_match"],
    "search": ["find_records", "run_query"],
    "_applies": ["_holds", "_term_matches"],
    "needle": ["wanted", "sought"],
    "negated": ["excluded", "inverted"],
    "positions": ["hits", "matched"],
}


def _numeric(rng: Random, near: int) -> str:
    bound = near + rng.choice([-3, -2, -1, 0, 0, 0, 1, 2, 3])
    spans = [f"{bound}..{bound + 2}", f"{bound - 2}..{bound}"]
    return rng.choice([f"{bound}", f">{bound}", f"<{bound}", f"~{bound}", f"~{bound}", *spans, "many"])


def _word(rng: Random) -> str:
    if rng.random() < 0.14:
        return rng.choice(["-", "-", "tag:", ":ui", "tag:a:b"])
    return rng.choice(["", "", "-"]) + rng.choice(
        ["log", "Bug", "tag:ui", "tag:u", f"votes:{_numeric(rng, 4)}"]
    )


def generate(rng: Random) -> str:
    kind = rng.random()
    if kind < 0.2:
        return f"parse_query({' '.join(_word(rng) for _ in range(rng.randint(1, 4)))!r})"
    if kind < 0.55:
        actual = rng.randint(5, 30)
        return f"number_matches({actual}, {_numeric(rng, actual)!r})"
    records = []
    for _ in range(rng.choice([0, 2, 3, 4, 4, 5])):
        cells = [
            ("title", rng.choice(["Login", "log bug", "Bug"])),
            ("tag", rng.choice(["ui", "UI", "db"])),
            ("votes", rng.randint(2, 6)),
        ]
        records.append(dict(rng.sample(cells, 2)))
    query = " ".join(_word(rng) for _ in range(rng.choice([0, 1, 1, 1, 2])))
    return f"search({records!r}, {query!r}{rng.choice(['', '', '', ', 1', ', 5'])})"
