from random import Random

ALIASES = {
    "Volume": ["QuotaVolume", "Share"],
    "BLOCK_BYTES": ["BLOCK_SIZE", "ALLOCATION_UNIT"],
    "grace_left": ["hours_to_comply", "remaining_grace"],
    "percent_full": ["fill_level", "used_percent"],
    "_grace_ends": ["_deadline", "_enforce_at"],
    "_files": ["_allocations", "_blocks_by_name"],
    "growth": ["delta", "added"],
}


def generate(rng: Random) -> str:
    kind = rng.random()
    if kind < 0.05:
        return f"v = Volume({rng.choice([-1, 5, 8])}, 4)"
    soft = rng.randrange(4)
    hard = soft + rng.choice([0, 3, 4, 4, 6, 6])
    if kind < 0.1:
        soft = hard = 0
    grace = rng.choice([24, 24, 5])
    lines = [f"v = Volume({soft}, {hard}{'' if grace == 24 else f', {grace}'})"]
    now = rng.randrange(5)
    for letter in rng.choice(["SSGSG", "SSDGS", "SGSDG", "SSSG", "SSSDG", "SGSSG"]):
        name = rng.choice("aab")
        size = rng.choice([0, 1, 512, 513, 1024, 1025, 1536, rng.randrange(2200)])
        calls = {"S": f"save({name!r}, {size}, {now})", "D": f"delete({name!r})", "G": f"grace_left({now})"}
        lines.append(f"v.{calls[letter]}")
        now += rng.choice([0, 0, 1, 2, grace - 1, grace])
    return "\n".join([*lines, rng.choice(["v.usage", "v.percent_full()", "v.percent_full()"])])
