"""Tells what happened in one schedule, in a few lines."""

from itertools import groupby

from .. import limits
from .scheduler import Scheduler, thread_name

TURNS_SHOWN = 16
LINES_SHOWN = 8


def story(scheduler: Scheduler) -> str:
    """Such as "order: T1 12 13 | T2 12 13 14 | T1 13 14", and after a deadlock who waits for what."""
    turns = [
        " ".join(
            [
                thread_name(thread),
                *_cut([str(line) for line, _ in groupby(step[1] for step in steps)], LINES_SHOWN),
            ]
        )
        for thread, steps in groupby(scheduler.log, key=lambda step: step[0])
    ]
    lines = [f"order: {' | '.join(_cut(turns, TURNS_SHOWN))}"] if turns else []
    if waits := [wait for wait in scheduler.waits if wait]:
        lines.append(f"deadlock: {'; '.join(waits)}")
    return "\n".join(lines)[: limits.STORY_CHARACTERS]


def _cut(items: list[str], most: int) -> list[str]:
    return items if len(items) <= most else [*items[: most // 2], "...", *items[-most // 2 :]]
