"""A small line chart. Its words are HTML, so they keep their size on a phone."""

from collections.abc import Mapping, Sequence

from shipgym.core.html import render

MOST_SERIES = 6
"""There are as many colours."""

Points = Sequence[tuple[float, float]]


def chart(title: str, series: Mapping[str, Points], x_name: str) -> str:
    xs, ys = zip(*(point for points in series.values() for point in points), strict=True)
    left, right, low, high = min(xs), max(xs), min(0, *ys), max(ys)

    def place(x: float, y: float) -> str:
        return f"{100 * (x - left) / (right - left or 1):.1f},{100 - 100 * (y - low) / (high - low or 1):.1f}"

    # A line's last point is given twice, so that one point alone still shows.
    lines = {
        name: " ".join(place(*point) for point in [*sorted(points), max(points)])
        for name, points in series.items()
    }
    return render(
        __package__, "chart.html", title=title, lines=lines, x_name=x_name, x=(left, right), y=(low, high)
    )
