from random import Random

ALIASES = {
    "Credentials": ["TokenSource", "Session"],
    "token": ["bearer", "access_token"],
    "report_rejected": ["invalidate", "on_unauthorised"],
    "call_count": ["uses", "requests_made"],
    "_serial": ["_generation", "_issue"],
    "_expires": ["_deadline", "_valid_until"],
    "_renew": ["_refresh", "_rotate"],
}


def generate(rng: Random) -> str:
    lifetime = rng.randint(10, 90)
    call = rng.choice(
        [f"c.token({lifetime + rng.randint(0, 5)})", f"c.report_rejected(1, {rng.randint(1, 9)})"]
    )
    return f"c = Credentials({lifetime})\nc.token(0)\nin_threads({call}, {call}, {call})\nc.call_count()"
