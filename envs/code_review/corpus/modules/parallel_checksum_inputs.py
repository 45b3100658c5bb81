from random import Random

ALIASES = {
    "checksum": ["digest", "upload_sum"],
    "repeated_bytes": ["duplicates", "shared_bytes"],
    "MODULUS": ["PRIME", "BASE"],
    "running": ["accumulated", "subtotal"],
    "helpers": ["workers", "pool"],
    "occurrences": ["tally", "frequency"],
    "fold": ["absorb", "add_chunk"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.5:
        chunks = [rng.sample(range(256), rng.randint(1, 2)) for _ in range(rng.randint(2, 3))]
        return f"in_threads(checksum({chunks}))"
    shared, one, other = rng.sample(range(256), 3)
    return f"in_threads(repeated_bytes({[shared, one]}, {rng.sample([shared, other], 2)}))"
