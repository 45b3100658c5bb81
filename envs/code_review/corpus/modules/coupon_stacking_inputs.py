from random import Random

ALIASES = {
    "parse_coupon": ["read_code", "decode_coupon"],
    "BadCouponError": ["InvalidCodeError", "CouponFormatError"],
    "CODE_FORMAT": ["CODE_PATTERN", "COUPON_SYNTAX"],
    "payable": ["still_due", "running_total"],
    "applied": ["accepted", "redeemed"],
    "cut": ["reduction", "discount"],
    "found": ["parts", "matched"],
}


def _code(rng: Random) -> str:
    if rng.random() < 0.08:
        return rng.choice(["", "PCT", "SAVE10", "OFF5-MIN", "OFF5X"])
    code = rng.choice(["PCT", "OFF"]) + str(rng.choice([0, 1, 5, 10, 15, 20, 33, 50, 50, 51, 51]))
    code += rng.choice(["", "", "-MIN20", "-MIN40"])
    return rng.choice([code, code, code.lower(), f" {code} "])


def generate(rng: Random) -> str:
    if rng.random() < 0.3:
        return f"parse_coupon({_code(rng)!r})"
    codes = [_code(rng) for _ in range(rng.randrange(6))]
    if codes and rng.random() < 0.25:
        codes.insert(1, codes[0].lower())
    subtotal = rng.choice([0, 101, 1999, 2000, 4000, rng.randrange(9000), rng.randrange(4000, 30_000)])
    return f"savings({subtotal}, {codes}{rng.choice(['', '', '', ', 0', ', 1', ', 3'])})"
