from random import Random

ALIASES = {
    "encode_cursor": ["make_cursor", "cursor_for"],
    "decode_cursor": ["parse_cursor", "read_cursor"],
    "read_feed": ["fetch_events", "feed_page"],
    "_checksum": ["_check_digits", "_digest"],
    "CURSOR_FORMAT": ["CURSOR_PATTERN", "CURSOR_SHAPE"],
    "anchor": ["position", "boundary"],
    "served": ["window", "head"],
}


def generate(rng: Random) -> str:
    events = [(rng.randint(10, 14), number) for number in rng.sample(range(20), rng.randrange(9))]
    stamp, number = rng.choice([*events, (13, 7)])
    check = (stamp * 31 + number) % 97
    cursor = rng.choices(
        [f"{stamp}-{number}-{check}", f"{stamp}-{number}-{check + 1}", f"{stamp}-{number}", ""], [12, 2, 1, 1]
    )[0]
    limit = rng.choice([0, 1, 1, 2, 2, 4])
    return rng.choices(
        [
            f"encode_cursor({(rng.randrange(500), number)})",
            f"decode_cursor({cursor!r})",
            f"read_feed({events})",
            f"read_feed({events}, {cursor!r})",
            f"read_feed({events}, {rng.choice([cursor, cursor, None])!r}, {limit})",
        ],
        [1, 2, 2, 2, 4],
    )[0]
