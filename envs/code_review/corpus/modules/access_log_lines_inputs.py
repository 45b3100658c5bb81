from random import Random

ALIASES = {
    "Hit": ["LogEntry", "Request"],
    "parse_line": ["parse_entry", "decode_line"],
    "read_hits": ["iter_requests", "scan_log"],
    "error_percent": ["failure_rate", "error_rate"],
    "slowest_pages": ["worst_pages", "rank_by_latency"],
    "LINE": ["LOG_PATTERN", "ENTRY_FORMAT"],
    "timings": ["by_page", "samples"],
    "failed": ["errors", "bad_hits"],
}


def _line(rng: Random, pages: list[str]) -> str:
    if rng.random() < 0.08:
        return rng.choice(["", "restarting", '"GET /a" 200'])
    status = rng.choice([200, 200, 200, 200, 304, 400, 499, 500, 500, 503, 100, 599, 600, 99])
    size = rng.choice(["-", rng.randrange(900), rng.randrange(900)])
    taken = rng.choice([40, rng.randrange(900), rng.randrange(90)])
    return f'"{rng.choice(["GET", "PUT"])} {rng.choice(pages)}" {status:03} {size} {taken}ms'


def generate(rng: Random) -> str:
    pages = rng.choice([["/", "/a", "/b", "/c", "/a?p=2", "/health"]] * 3 + [["/a", "/a?p=2"]])
    lines = [_line(rng, pages) for _ in range(rng.choice([0, 1, 3, 3, 3, 4, 5]))]
    return rng.choices(
        [
            f"parse_line({_line(rng, pages)!r})",
            f"read_hits({lines!r})",
            f"error_percent({lines!r}{rng.choice(['', '', ', 400'])})",
            f"slowest_pages({lines!r}{rng.choice(['', '', '', ', 1', ', 3'])})",
        ],
        weights=[3, 1, 3, 4],
    )[0]
