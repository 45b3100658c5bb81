"""Accept human-readable durations and sizes in settings

Operators keep miscounting zeros, so settings may now say `1h30m` or `2.5MiB` instead of a raw number.
"""

import math
import re

SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
PREFIXES = "KMG"


def parse_duration(text: str) -> int:
    """Return the seconds in a string such as "1d2h30m15s". A day has 24 hours.

    Each part is digits and a lower-case unit, and may be left out; one leading "-" negates the total.
    Raise ValueError if there is no part, if a unit is repeated or out of that order, or for any other text.
    """
    match = re.fullmatch(r"(-?)(?:(\d+)d)?(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?", text)
    if match is None:
        raise ValueError(f"not a duration: {text!r}")
    sign, *amounts = match.groups()
    if not any(amounts):
        raise ValueError("a duration needs at least one part")
    total = sum(int(amount or 0) * scale for amount, scale in zip(amounts, SECONDS.values(), strict=True))
    return -total if sign else total


def format_duration(seconds: int, max_parts: int = 2) -> str:
    """Spell `seconds` as `parse_duration` reads it, or "0s" for zero.

    Only the `max_parts` (at least 1, by default 2) largest non-zero parts are kept, without rounding.
    """
    if seconds == 0:
        return "0s"
    rest = abs(seconds)
    pieces = []
    for unit, scale in SECONDS.items():
        amount, rest = divmod(rest, scale)
        if amount > 0:
            pieces.append(f"{amount}{unit}")
    return ("-" if seconds < 0 else "") + "".join(pieces[:max_parts])


def parse_size(text: str) -> int:
    """Return the bytes in an unsigned decimal number followed by an optional space and a unit, rounded up.

    The units are B, then KB, MB and GB (powers of 1000) and KiB, MiB and GiB (powers of 1024).
    Raise ValueError for anything else.
    """
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMG])(i?))?B", text)
    if match is None:
        raise ValueError(f"not a size: {text!r}")
    number, prefix, binary = match.groups()
    base = 1024 if binary else 1000
    power = PREFIXES.index(prefix) + 1 if prefix else 0
    whole, _, decimals = number.partition(".")
    scaled: float = int(whole + decimals) * base**power / 10 ** len(decimals)
    return math.ceil(scaled)
