"""Who does what on which days."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from shipgym.core.html import render

Look = Literal["work", "late", "spike", "away", "due", "promise", "finish"]
MOST_TICKS = 12


class Span(NamedTuple):
    first: int
    last: int
    label: str
    look: Look


def runs(days: Iterable[tuple[int, str, Look]]) -> list[Span]:
    """Joins the days in a row that have one label and look."""
    alike = groupby(enumerate(sorted(days)), lambda at: (at[1][0] - at[0], *at[1][1:]))
    groups = ([day for _, day in group] for _, group in alike)
    return [Span(group[0][0], *group[-1]) for group in groups]


def timeline(
    rows: Sequence[tuple[str, Sequence[Span]]], days: int, today: int, key: Mapping[Look, str]
) -> str:
    every = 5 * -(-days // (5 * MOST_TICKS))
    ticks = [1, *range(every, days + 1, every)]
    return render(__package__, "timeline.html", rows=rows, days=days, today=today, key=key, ticks=ticks)
