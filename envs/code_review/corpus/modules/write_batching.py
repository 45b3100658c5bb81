"""Batch log records before shipping them

One request per record wastes most of its time on round trips. Records are grouped in arrival order, and the
batch size adapts to how fast the collector answers.
"""

from typing import NamedTuple

FRAME_BYTES = 4


class Batch(NamedTuple):
    """Positions of the records in the input (from 0), and their bytes with framing."""

    positions: list[int]
    payload: int


def pack(
    records: list[tuple[int, int]], max_bytes: int, max_records: int = 3, linger: int = 50
) -> list[Batch]:
    """Group (arrival, size) records, given in arrival order, into non-empty batches.

    Framing adds 4 bytes to each record. A record starts a new batch if the open one already has `max_records`
    (default 3), would exceed `max_bytes` with it, or had its first record arrive `linger` (default 50)
    or more earlier. A record that alone exceeds `max_bytes` is skipped and affects nothing.
    """
    batches = []
    pending: list[int] = []
    used = 0
    for position, (arrival, size) in enumerate(records):
        framed = size + FRAME_BYTES
        if framed > max_bytes:
            continue
        if pending:
            age = arrival - records[pending[0]][0]
            if len(pending) >= max_records or used + framed > max_bytes or age >= linger:
                batches.append(Batch(pending, used))
                pending = []
                used = 0
        pending.append(position)
        used += framed
    if pending:
        batches.append(Batch(pending, used))
    return batches


def even_sizes(backlog: int, max_records: int) -> list[int]:
    """Split `backlog` records into the fewest batches of at most `max_records` (positive).

    Sizes differ by at most 1 and the larger come first. An empty backlog needs no batch.
    """
    if backlog == 0:
        return []
    needed = (backlog + max_records - 1) // max_records
    smaller, surplus = divmod(backlog, needed)
    return [smaller + 1] * surplus + [smaller] * (needed - surplus)


def retune(max_records: int, took_ms: int, goal_ms: int = 200) -> int:
    """Return the next batch size, after a batch took `took_ms` against `goal_ms` (default 200).

    At most 20 ms from the goal, keep it. If slower, halve it, rounding down, to no less than 1.
    If faster, add 5, to no more than 100.
    """
    if abs(took_ms - goal_ms) <= 20:
        return max_records
    if took_ms > goal_ms:
        return max(1, max_records // 2)
    return min(100, max_records + 5)
