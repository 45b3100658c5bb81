"""Code and diffs with line numbers. What is copied from one is the code alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from shipgym.core.html import render

CONTEXT = 3

Click = Callable[[int], tuple[str, dict[str, Any]] | None]
"""For a line's number, the verb whose form it opens and the fields to fill in."""


class Line(NamedTuple):
    number: int | None
    text: str
    change: Literal["same", "added", "removed", "gap"] = "same"


def numbered(lines: Iterable[str]) -> list[Line]:
    return [Line(number, text) for number, text in enumerate(lines, 1)]


def diff(old: Sequence[str], new: Sequence[str], context: int = CONTEXT) -> list[Line]:
    """Numbered as in the new text."""
    return list(_diff(tuple(old), tuple(new), context))


def listing(
    lines: Iterable[Line], click: Click | None = None, notes: Mapping[int, Sequence[str]] | None = None
) -> str:
    """`notes` are comments to show under their lines."""
    rows = [(line, click(line.number) if click and line.number else None) for line in lines]
    return render(__package__, "code.html", rows=rows, notes=notes or {})


@lru_cache(maxsize=64)
def _diff(old: tuple[str, ...], new: tuple[str, ...], context: int) -> tuple[Line, ...]:
    def lines() -> Iterator[Line]:
        for place, hunk in enumerate(SequenceMatcher(None, old, new).get_grouped_opcodes(context)):
            yield from [Line(None, "", "gap")] * bool(place)
            for tag, old_start, old_end, start, end in hunk:
                if tag != "equal":
                    yield from (Line(None, text, "removed") for text in old[old_start:old_end])
                yield from (
                    Line(at + 1, new[at], "same" if tag == "equal" else "added") for at in range(start, end)
                )

    return tuple(lines())
