from random import Random

ALIASES = {
    "preview": ["shorten", "teaser"],
    "snippet": ["excerpt", "context_of"],
    "mask_email": ["hide_email", "redact_address"],
    "mask_digits": ["hide_digits", "redact_number"],
    "ELLIPSIS": ["MORE", "CUT_MARK"],
    "mailbox": ["local_part", "username"],
    "to_hide": ["pending", "stars_left"],
    "flat": ["collapsed", "one_line"],
}
WORDS = ["a", "is", "the", "your", "order", "review", "shipped", "tomorrow", "congratulations"]


def generate(rng: Random) -> str:
    words = rng.sample(WORDS, rng.choice([0, 2, 3, 4, 4, 5, 6]))
    body = " ".join(words)
    kind = rng.randrange(7)
    if kind < 2:
        width = rng.choice([3, 4, len(body), max(0, len(body) - 1), rng.randint(6, 18), rng.randint(6, 18)])
        spaced = rng.choice([" ", " ", "  ", "\n"]).join(words)
        return f"preview({spaced!r}{rng.choice(['', f', {width}'])})"
    if kind < 4:
        needle = rng.choice([*words, *words, "", "Order"])
        edge = rng.choice([body.find(needle), len(body) - body.find(needle) - len(needle)]) - rng.randrange(2)
        return f"snippet({body!r}, {needle!r}{rng.choice(['', '', ', 2', f', {max(0, edge)}'])})"
    if kind < 6:
        mailbox = rng.choice(["alexandra.novak.jr", "christopher_okafor"])[
            : rng.choice([0, 1, 2, 4, 5, 8, 9, 13, 17])
        ]
        domain = rng.choice(["@example.com", "@example.org", "@a.test"] * 3 + ["@", ""])
        return f"mask_email({mailbox + domain!r})"
    number = "-".join(str(rng.randrange(10 ** rng.randint(2, 4))) for _ in range(rng.randrange(6)))
    return f"mask_digits({number!r}{rng.choice(['', '', '', ', 0', ', 2'])})"
