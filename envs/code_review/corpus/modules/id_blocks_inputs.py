from random import Random

ALIASES = {
    "Allocator": ["IdSource", "OrderIds"],
    "next_id": ["allocate", "new_id"],
    "is_consistent": ["is_healthy", "self_check"],
    "reserved_ids": ["high_water", "claimed"],
    "_upcoming": ["_cursor", "_position"],
    "_reserve": ["_refill", "_claim_block"],
    "issued": ["order_id", "fresh"],
}


def generate(rng: Random) -> str:
    block = rng.randint(1, 3)
    pairs = [
        "[a.next_id(), a.next_id()]",
        "[a.is_consistent(), a.next_id()]",
        "[a.next_id(), a.is_consistent()]",
    ]
    threads = ", ".join(rng.sample([*pairs, "a.next_id()", "a.is_consistent()"], 3))
    return (
        f"a = Allocator({block}, {block * rng.choice([1, 1, 2, 5])})\nin_threads({threads})\na.reserved_ids()"
    )
