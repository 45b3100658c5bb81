from random import Random

ALIASES = {
    "ConnectionPool": ["Pool", "DatabasePool"],
    "query": ["fetch", "read_rows"],
    "idle_count": ["available", "spare"],
    "_idle": ["_free", "_unused"],
    "_returned": ["_changed", "_freed"],
    "_borrow": ["_check_out", "_lease"],
    "_give_back": ["_check_in", "_restore"],
}


def generate(rng: Random) -> str:
    calls = [f"p.query({rng.choice([-1, rng.randint(1, 40), rng.randint(1, 40)])})" for _ in range(4)]
    threads = f"[{calls[0]}, {calls[1]}], {calls[2]}, {calls[3]}"
    return f"p = ConnectionPool({rng.choice([1, 1, 2])})\nin_threads({threads})\np.usage()\np.idle_count()"
