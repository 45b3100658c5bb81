"""Lays the curves out in panels, one for each task, and saves the picture."""

import math
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import matplotlib
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from shipgym.analysis.baselines import Baseline
from shipgym.analysis.curves import Curve
from shipgym.analysis.panels import draw_curves, draw_parts
from shipgym.analysis.runs import Warn
from shipgym.analysis.themes import THEMES, Theme, ThemeName
from shipgym.errors import UsageError

FORMATS = (".png", ".svg", ".pdf")
CURVES_PER_PANEL = 4
MOST_PANELS = 36


def check_picture_path(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise UsageError(f"Cannot draw {path}: its name must end in one of {', '.join(FORMATS)}.")


def draw(
    curves: Sequence[Curve],
    path: Path,
    *,
    baselines: Sequence[Baseline] = (),
    window: int = 5,
    parts: bool = False,
    theme: ThemeName = "light",
    title: str | None = None,
    warn: Warn = warnings.warn,
) -> Figure:
    """Saves the picture in the format that the path's suffix names, and returns it."""
    check_picture_path(path)
    panels = _panels(curves)
    with_parts = [curve for curve in curves if parts and curve.parts]
    if parts and not with_parts:
        warn("No log has reward parts, so there is no panel of them.")
    if (count := len(panels) + len(with_parts)) > MOST_PANELS:
        raise UsageError(
            f"{count} panels are too many to read; at most {MOST_PANELS} fit. Choose with --task."
        )
    colours = THEMES[theme]
    style = matplotlib.style.context(["default", colours.settings()])
    with style, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure, free_axes = _grid(count, in_pairs=bool(with_parts))
        first_of_task: dict[object, Axes] = {}
        for panel in panels:
            axes, names = free_axes.pop(0), {curve.name for curve in panel}
            draw_curves(axes, panel, [b for b in baselines if names.intersection(b.curves)], window, colours)
            _share_scale(first_of_task.setdefault(_task(panel[0]), axes), axes)
            for curve in panel:
                if curve in with_parts:
                    draw_parts(free_axes.pop(0), curve, window, colours)
        _caption(figure, curves, title, colours)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path)
    if any("missing from font" in str(warning.message) for warning in caught) and path.suffix != ".svg":
        warn("The font lacks some letters of the labels. An SVG picture uses the fonts of its viewer.")
    return figure


def _task(curve: Curve) -> object:
    """Curves can share a panel if they are of one task and in the same units."""
    return curve.subject.env, curve.subject.task, curve.runs[0].x_name, curve.runs[0].measure


def _panels(curves: Sequence[Curve]) -> list[list[Curve]]:
    by_task = defaultdict(list)
    for curve in curves:
        by_task[_task(curve)].append(curve)
    return [
        group[start : start + CURVES_PER_PANEL]
        for group in by_task.values()
        for start in range(0, len(group), CURVES_PER_PANEL)
    ]


def _grid(count: int, in_pairs: bool) -> tuple[Figure, list[Axes]]:
    """With `in_pairs` the columns are even in number, so that parts stand beside their curve."""
    columns = min(count, 4 if count > 12 else 2 if in_pairs or count == 4 else 3)
    rows = math.ceil(count / columns)
    width, height = {1: (9, 4.6), 2: (6, 3.9)}.get(columns, (4.9, 3.5))
    figure = Figure(figsize=(width * columns, height * rows + 0.3), layout="constrained")
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.12)
    return figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]


def _share_scale(first: Axes, other: Axes) -> None:
    """A task that fills several panels has one scale."""
    if other is not first:
        limits = (*first.get_ylim(), *other.get_ylim())
        other.sharey(first)
        first.set_ylim(min(limits), max(limits))


def _caption(figure: Figure, curves: Sequence[Curve], title: str | None, theme: Theme) -> None:
    if title:
        figure.suptitle(title, fontsize=14, fontweight="bold")
    key = "Faint: raw values. Bold: trailing mean. a → b: means of the first and last ten."
    if any(len(curve.runs) > 1 for curve in curves):
        key += " Band: 95% interval across runs."
    figure.supxlabel(key, fontsize=8.5, color=theme.muted)
