"""Summarise pasted access-log lines

The support console takes a few lines of a customer's access log and reports the error rate and the
slowest pages.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

LINE = re.compile(r'"([A-Z]+) (/\S*)" (\d{3}) (\d+|-) (\d+)ms')


class Hit(NamedTuple):
    """One request that was served."""

    verb: str
    page: str
    status: int
    size: int
    elapsed: float


def parse_line(line: str) -> Hit:
    """Read a whole line of the form `"GET /a?b=1" 200 512 35ms`.

    The page loses its query string, a size of "-" is 0, and `elapsed` is in seconds.
    Raise ValueError for another form, or a status outside 100 to 599 inclusive.
    """
    found = LINE.fullmatch(line)
    if not found:
        raise ValueError("unreadable line")
    status = int(found[3])
    if status < 100 or status > 599:
        raise ValueError("impossible status")
    size = 0 if found[4] == "-" else int(found[4])
    return Hit(found[1], found[2].split("?")[0], status, size, int(found[5]) / 1000)


def read_hits(lines: list[str]) -> Iterator[Hit]:
    """Yield the hits in order, passing over lines that cannot be read and requests for "/health"."""
    for line in lines:
        try:
            hit = parse_line(line)
        except ValueError:
            continue
        if hit.page != "/health":
            yield hit


def error_percent(lines: list[str], threshold: int = 500) -> float:
    """Return the percentage of `read_hits` with a status of at least `threshold` (500 by default).

    It is rounded to one decimal, and 0.0 if there are no hits.
    """
    statuses = [hit.status for hit in read_hits(lines)]
    if not statuses:
        return 0.0
    failed = sum(1 for status in statuses if status >= threshold)
    return round(100 * failed / len(statuses), 1)


def slowest_pages(lines: list[str], top: int = 2) -> list[tuple[str, float]]:
    """List the `top` (2 by default) pages among `read_hits` with their mean `elapsed`, slowest first.

    Means are added with `math.fsum` and rounded to 4 decimals before ranking, and ties go alphabetically.
    """
    timings: defaultdict[str, list[float]] = defaultdict(list)
    for hit in read_hits(lines):
        timings[hit.page].append(hit.elapsed)
    means = [(page, round(math.fsum(taken) / len(taken), 4)) for page, taken in timings.items()]
    return sorted(means, key=lambda pair: (-pair[1], pair[0]))[:top]
