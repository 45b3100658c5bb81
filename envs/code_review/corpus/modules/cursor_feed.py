"""Page through the activity feed with cursors

Offsets skip or repeat events when new ones arrive, so clients now hold a cursor. An event is a pair of
non-negative integers, (timestamp, id), and no two are equal. The feed is ordered by timestamp and then by id,
both descending.
"""

import re
from dataclasses import dataclass

Event = tuple[int, int]
CURSOR_FORMAT = re.compile(r"([0-9]+)-([0-9]+)-([0-9]+)")


class BadCursorError(Exception):
    """The cursor was not issued by this service."""


@dataclass(frozen=True)
class FeedSlice:
    """Some events, the cursor of the last of them (None if no more follow), and how many follow."""

    events: list[Event]
    resume: str | None
    remaining: int


def _checksum(event: Event) -> int:
    """Return 31 times the timestamp, plus the id, modulo 97."""
    return (event[0] * 31 + event[1]) % 97


def encode_cursor(event: Event) -> str:
    """Join the timestamp, the id and the checksum with hyphens."""
    return f"{event[0]}-{event[1]}-{_checksum(event)}"


def decode_cursor(cursor: str) -> Event:
    """Undo `encode_cursor`. Raise `BadCursorError` if the shape or the checksum is wrong."""
    found = CURSOR_FORMAT.fullmatch(cursor)
    if found is None:
        raise BadCursorError("malformed cursor")
    event = (int(found[1]), int(found[2]))
    if int(found[3]) != _checksum(event):
        raise BadCursorError("checksum mismatch")
    return event


def read_feed(events: list[Event], cursor: str | None = None, limit: int = 3) -> FeedSlice:
    """Return up to `limit` (default 3) of the unordered `events`, in feed order, strictly after `cursor`.

    None starts at the top. The cursor's own event need not exist any more. Raise ValueError if `limit` is
    below 1, and after that as `decode_cursor` does.
    """
    if limit < 1:
        raise ValueError("limit must be positive")
    ordered = sorted(events, reverse=True)
    if cursor is not None:
        anchor = decode_cursor(cursor)
        ordered = [event for event in ordered if event < anchor]
    if len(ordered) <= limit:
        return FeedSlice(ordered, None, 0)
    served = ordered[:limit]
    return FeedSlice(served, encode_cursor(served[-1]), len(ordered) - limit)
