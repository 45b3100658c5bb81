from random import Random

ALIASES = {
    "ReplayGuard": ["IdempotencyStore", "Deduplicator"],
    "LOCK_SECONDS": ["LOCK_TIMEOUT", "IN_FLIGHT_SECONDS"],
    "_recall": ["_lookup", "_live_attempt"],
    "_attempts": ["_records", "_by_token"],
    "complete": ["finish", "save_response"],
    "fingerprint": ["digest", "body_hash"],
    "locked_for": ["lock_left", "delay"],
}


def generate(rng: Random) -> str:
    retention = rng.choice([100, 100, 30, 60])
    lines = [f"g = ReplayGuard({'' if retention == 100 else retention})"]
    usual = rng.choice(["k1", "k2", "req7", "order-42"])
    now = rng.randrange(10)
    for letter in rng.choice(["BCB", "BBCB", "BBBC", "BCBB", "BCBCB", "BBCBB", "BCCB", "BBB", "BBB", "BCB"]):
        token = usual if rng.random() < 0.96 else rng.choice(["k", "order-123", "k9"])
        if letter == "B":
            lines.append(f"g.begin({token!r}, {'a' if rng.random() < 0.96 else 'b'!r}, {now})")
        else:
            lines.append(
                f"g.complete({token!r}, {now}{rng.choice(['', '', '', ', 201', ', 499', ', 500', ', 503'])})"
            )
        now += rng.choice([0, 0, 0, 1, 1, 1, 2, 3, 5, 14, 14, 15, 15, retention - 1, retention])
    return "\n".join(lines)
