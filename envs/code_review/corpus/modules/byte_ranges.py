"""Support ranged downloads and resumable chunked uploads

A span is a (first, last) pair of byte offsets, counted from 0 with both ends included, as in HTTP.
"""

import re

Span = tuple[int, int]
RANGE_HEADER = re.compile(r"bytes=([0-9]*)-([0-9]*)")


class UnsatisfiableError(Exception):
    """The range selects no byte of the file."""


def resolve_range(header: str, length: int) -> Span:
    """Return the span that `header` selects from a file of `length` bytes, cut to fit the file.

    "bytes=A-B" selects A to B, "bytes=A-" from A on, and "bytes=-N" the last N bytes. Raise ValueError
    for any other form or if B is below A, and otherwise `UnsatisfiableError` if no byte is selected.
    """
    parsed = RANGE_HEADER.fullmatch(header)
    if parsed is None or not (parsed[1] or parsed[2]):
        raise ValueError("malformed range")
    last = length - 1
    if parsed[1]:
        first = int(parsed[1])
        if parsed[2]:
            if int(parsed[2]) < first:
                raise ValueError("reversed range")
            last = min(last, int(parsed[2]))
    else:
        first = max(0, length - int(parsed[2]))
    if first > last:
        raise UnsatisfiableError(header)
    return first, last


def missing_spans(received: list[Span], length: int) -> list[Span]:
    """List, ascending, the longest spans of the file that nothing in `received` covers.

    The received spans lie within the file, in any order, and may overlap.
    """
    holes = []
    frontier = 0
    for first, last in sorted(received):
        if first > frontier:
            holes.append((frontier, first - 1))
        frontier = max(frontier, last + 1)
    if frontier < length:
        holes.append((frontier, length - 1))
    return holes


def resume_plan(received: list[Span], length: int, chunk: int = 64) -> list[Span]:
    """Cut each missing span, from its beginning, into pieces of `chunk` bytes (positive, default 64).

    The last piece of each may be shorter. Return all pieces in ascending order.
    """
    return [
        (offset, min(offset + chunk - 1, last))
        for first, last in missing_spans(received, length)
        for offset in range(first, last + 1, chunk)
    ]
