from random import Random

ALIASES = {
    "RateBoard": ["QuoteBoard", "Rates"],
    "spread": ["margin", "quote_gap"],
    "reprice": ["shift", "adjust"],
    "_writing": ["_turnstile", "_exclusive"],
    "_readers": ["_reading", "_inside"],
    "_as_reader": ["_shared", "_read_lock"],
    "_end_read": ["_leave", "_read_unlock"],
}


def generate(rng: Random) -> str:
    bid = rng.randint(50, 99)
    change = rng.choice([rng.randint(1, 9), -rng.randint(1, 9), 9 - bid])
    threads = f"r.spread(), [r.spread(), r.reprice({change})], [r.reprice({change}), r.spread()]"
    return f"r = RateBoard({bid}, {bid + rng.randint(1, 9)})\nin_threads({threads})\nr.reprice(0)"
