from random import Random

ALIASES = {
    "ViewCounter": ["PageViews", "HitCounter"],
    "Shard": ["Stripe", "Cell"],
    "record": ["add_views", "note"],
    "archive": ["roll_up", "compact"],
    "grand_total": ["all_views", "overall"],
    "_archived": ["_settled", "_rolled_up"],
    "moved": ["taken", "drained"],
}


def generate(rng: Random) -> str:
    visitor = rng.randrange(9)
    first, second, third = (f"v.record({visitor}, {rng.randint(1, 30)})" for _ in range(3))
    threads = rng.choice(
        [
            f"v.archive(), {second}, [v.record({visitor}, 0), {third}]",
            "v.archive(), v.grand_total(), v.archive()",
        ]
    )
    return f"v = ViewCounter({rng.randint(1, 2)})\n{first}\nin_threads({threads})\nv.grand_total()"
