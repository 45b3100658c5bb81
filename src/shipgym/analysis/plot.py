"""Draws returns against episodes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure


def draw_returns(curves: Mapping[str, Sequence[float]], path: Path) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, returns in curves.items():
        axes.plot(range(1, len(returns) + 1), returns, label=name)
    axes.set(xlabel="Episode", ylabel="Return")
    axes.legend()
    figure.savefig(path)
