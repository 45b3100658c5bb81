from random import Random

ALIASES = {
    "AuditLog": ["Journal", "Trail"],
    "write": ["log", "add_record"],
    "flush": ["persist", "sync"],
    "record_count": ["written", "size"],
    "contents": ["dump", "read_back"],
    "_buffer": ["_pending", "_unsaved"],
    "_stored": ["_saved", "_durable"],
}


def generate(rng: Random) -> str:
    first, second, third = (f"a.write({record})" for record in rng.sample(range(1, 99), 3))
    threads = rng.choice(
        [f"{second}, {third}, a.flush()", "a.flush(), a.flush(), [a.record_count(), a.record_count()]"]
    )
    return f"a = AuditLog({rng.randint(2, 3)})\n{first}\nin_threads({threads})\na.contents()"
