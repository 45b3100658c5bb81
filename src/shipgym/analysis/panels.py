"""Draws one panel of a picture: some curves of one task, or one curve's reward parts."""

import math
import textwrap
from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from shipgym.analysis.baselines import Baseline
from shipgym.analysis.curves import Curve
from shipgym.analysis.intervals import t_multiplier
from shipgym.analysis.judge import end_means
from shipgym.analysis.runs import Floats, Indices
from shipgym.analysis.themes import Theme

MOST_POINTS = 2000
"""A panel has fewer pixels than this across, so a longer curve is thinned."""
LONGEST_LABEL = 60
CHARACTERS_PER_INCH = 16
DASHES = ("--", ":", "-.", (0, (8, 2, 1, 2, 1, 2)))


def draw_curves(
    axes: Axes, curves: Sequence[Curve], baselines: Sequence[Baseline], window: int, theme: Theme
) -> None:
    window, decimals = _visible_window(curves, window), _decimals(curves)
    legend = [
        (_draw_curve(axes, curve, window, colour, theme), _label(curve, decimals))
        for curve, colour in zip(curves, theme.colours, strict=False)
    ]
    for index, baseline in enumerate(sorted(baselines, key=lambda baseline: -baseline.mean)):
        dashes = DASHES[index % len(DASHES)]
        line = axes.axhline(baseline.mean, color=theme.text, linewidth=1.1, linestyle=dashes, alpha=0.8)
        label = f"{_shortened(baseline.name)}  {baseline.mean:z,.{decimals}f}"
        legend.append((line, label + _left_out(baseline.failed, baseline.missing)))
    _finish(axes, curves[0], curves[0].subject.task, curves[0].runs[0].measure, window, legend, theme)
    # Bands come last and leave the scale alone: that of two runs can be many times wider than the data.
    axes.set_ylim(axes.get_ylim())
    for curve, colour in zip(curves, theme.colours, strict=False):
        if len(curve.runs) > 1:
            _draw_band(axes, curve, window, colour)


def draw_parts(axes: Axes, curve: Curve, window: int, theme: Theme) -> None:
    window = _visible_window([curve], window)
    shown = _full_windows(len(curve.x), window)
    styles = list(product(("-", *DASHES), theme.colours))
    legend: list[tuple[Artist, str]] = []
    for index, (name, values) in enumerate(curve.parts.items()):
        dashes, colour = styles[index % len(styles)]
        smooth = trailing_mean(values, window)[shown]
        (line,) = axes.plot(curve.x[shown], smooth, color=colour, linestyle=dashes, linewidth=1.5)
        legend.append((line, _shortened(name)))
    _finish(axes, curve, f"{curve.name}: reward parts", "reward", window, legend, theme)


def trailing_mean(values: Floats, window: int) -> Floats:
    """The mean of each value and those just before it, so that no point depends on a later one."""
    return pd.Series(values).rolling(window, min_periods=1).mean().to_numpy(dtype=np.float64)


def _draw_curve(axes: Axes, curve: Curve, window: int, colour: str, theme: Theme) -> Artist:
    x, values = curve.x, curve.values
    if len(x) > MOST_POINTS:
        starts = _thinned(len(x))
        # Each stretch's lowest and highest value, so that thinning hides no spike.
        low, high = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
        axes.fill_between(x[starts], low, high, color=colour, alpha=0.18, linewidth=0)
    else:
        axes.plot(x, values, color=colour, alpha=0.3, linewidth=0.7)
    shown = _full_windows(len(x), window)
    x, smooth = x[shown], trailing_mean(values, window)[shown]
    (line,) = axes.plot(x, smooth, color=colour, linewidth=2, zorder=3)
    for end, fill in ((slice(1), theme.background), (slice(-1, None), colour)):
        axes.plot(x[end], smooth[end], "o", color=colour, markerfacecolor=fill, markeredgewidth=1.8, zorder=4)
    return line


def _draw_band(axes: Axes, curve: Curve, window: int, colour: str) -> None:
    shown, count = _full_windows(len(curve.x), window), len(curve.runs)
    runs = np.array([trailing_mean(run.values, window)[shown] for run in curve.runs])
    mean, reach = runs.mean(axis=0), t_multiplier(count - 1) * runs.std(axis=0, ddof=1) / math.sqrt(count)
    axes.fill_between(curve.x[shown], mean - reach, mean + reach, color=colour, alpha=0.2, linewidth=0)


def _finish(
    axes: Axes,
    curve: Curve,
    title: str,
    measure: str,
    window: int,
    legend: Sequence[tuple[Artist, str]],
    theme: Theme,
) -> None:
    axes.axhline(0, color=theme.muted, linewidth=0.8, zorder=1)
    axes.autoscale_view()
    axes.set(xlabel=curve.runs[0].x_name, ylabel=f"{_shortened(measure)}, trailing mean of {window:,}")
    axes.xaxis.set_major_locator(MaxNLocator(nbins=6, steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set_major_formatter("{x:,.10g}")
    # The legend stands between the title and the plot, where it covers no data.
    handles, labels = zip(*legend, strict=True)
    room = axes.get_position().width * axes.figure.bbox.width / axes.figure.dpi * CHARACTERS_PER_INCH
    columns = max(1, min(len(labels), int(room // (max(map(len, labels)) + 5))))
    axes.legend(
        handles,
        labels,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns,
        borderaxespad=0.1,
        borderpad=0.2,
    )
    axes.set_title(textwrap.fill(_shortened(title), 44), pad=8 + 14 * math.ceil(len(labels) / columns))


def _label(curve: Curve, decimals: int) -> str:
    details = curve.name.removeprefix(curve.subject.task).removeprefix(" · ")
    name = _shortened(details or curve.subject.policy or curve.runs[0].measure)
    runs = f" ({len(curve.runs)} runs)" if len(curve.runs) > 1 else ""
    first, last = end_means(curve.values)
    means = "" if first is None or last is None else f"  {first:z,.{decimals}f} → {last:z,.{decimals}f}"
    failed, missing = sum(run.failed for run in curve.runs), sum(run.missing for run in curve.runs)
    return name + runs + means + _left_out(failed, missing)


def _left_out(failed: int, missing: int) -> str:
    return "".join(
        f", {count:,} {word}" for count, word in ((failed, "failed"), (missing, "missing")) if count
    )


def _decimals(curves: Sequence[Curve]) -> int:
    """Enough for two or three digits of the panel's largest value."""
    largest = max(float(np.abs(curve.values).max(initial=0)) for curve in curves) or 1
    return max(0, (1 if largest < 1 else 2) - math.floor(math.log10(largest)))


def _shortened(label: str) -> str:
    # A control character has no glyph, and would make an SVG file invalid.
    label = "".join(letter if letter.isprintable() else " " for letter in label)
    half = LONGEST_LABEL // 2
    return label if len(label) <= LONGEST_LABEL else f"{label[:half]}…{label[-half:]}"


def _visible_window(curves: Sequence[Curve], window: int) -> int:
    """On a very long curve a short window would fill the panel with ink, so it is widened."""
    return max(window, math.ceil(max(len(curve.x) for curve in curves) / MOST_POINTS))


def _full_windows(points: int, window: int) -> Indices:
    """Where the mean is drawn. It starts at a full window, so that its marker is not one lucky episode."""
    shown = _thinned(points)
    return shown[shown >= window - 1] if points >= 2 * window else shown


def _thinned(points: int) -> Indices:
    """Evenly spread indices, the first and the last among them."""
    return np.linspace(0, points - 1, min(points, MOST_POINTS)).round().astype(np.intp)
