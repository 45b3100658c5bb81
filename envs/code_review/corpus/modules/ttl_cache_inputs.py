from random import Random

ALIASES = {
    "ResponseCache": ["BodyCache", "PageCache"],
    "headroom": ["free_space", "unused"],
    "hit_percent": ["hit_rate", "success_percent"],
    "_purge": ["_drop_expired", "_sweep"],
    "_entries": ["_slots", "_by_path"],
    "_lookups": ["_reads", "_requests"],
    "victim": ["coldest", "oldest"],
}


def generate(rng: Random) -> str:
    budget = rng.randint(4, 7)
    lines = [f"c = ResponseCache({budget})"]
    now = rng.randrange(4)
    stored: list[str] = []
    for step in range(rng.randint(5, 8)):
        kind = rng.random()
        if step < 2 or kind < 0.35:
            stored.append(rng.choice("abcd"))
            body = "x" * rng.choices([0, 1, 2, 3, budget, budget + 1], [1, 4, 9, 9, 2, 1])[0]
            ttl = rng.choices(["", ", 1", ", 5", ", 0"], [18, 2, 5, 1])[0]
            lines.append(f"c.store({stored[-1]!r}, {body!r}, {now}{ttl})")
        elif kind < 0.9:
            lines.append(f"c.fetch({rng.choice(stored)!r}, {now})")
        else:
            lines.append(f"c.headroom({now})")
        now += rng.choices([0, 1, 5, 30], [10, 6, 2, 1])[0]
    return "\n".join([*lines, "c.hit_percent()"])
