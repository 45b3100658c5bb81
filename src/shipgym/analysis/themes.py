"""The colours of the pictures."""

from dataclasses import dataclass
from typing import Any, Literal

ThemeName = Literal["light", "dark"]


@dataclass(frozen=True)
class Theme:
    background: str
    text: str
    muted: str
    grid: str
    colours: tuple[str, ...]
    """Okabe and Ito's colour-blind-safe set, in an order that stands out from the background."""

    def settings(self) -> dict[Any, Any]:
        """Matplotlib's rcParams."""
        return {
            "figure.facecolor": self.background,
            "axes.facecolor": self.background,
            "axes.edgecolor": self.grid,
            "axes.labelcolor": self.muted,
            "axes.grid": True,
            "axes.grid.axis": "y",
            "axes.axisbelow": True,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.spines.left": False,
            "axes.titlelocation": "left",
            "axes.titleweight": "bold",
            "axes.titlesize": 12,
            "axes.xmargin": 0.02,
            "axes.ymargin": 0.09,
            "grid.color": self.grid,
            "grid.linewidth": 0.6,
            "xtick.color": self.grid,
            "xtick.labelcolor": self.muted,
            "ytick.labelcolor": self.muted,
            "ytick.left": False,
            "text.color": self.text,
            "legend.frameon": False,
            "legend.fontsize": 9,
            "legend.columnspacing": 1.2,
            "legend.handletextpad": 0.5,
            # Labels come from users' files: `$` starts no formula, and SVG keeps them as text.
            "text.parse_math": False,
            "svg.fonttype": "none",
            "savefig.dpi": 150,
        }


THEMES: dict[ThemeName, Theme] = {
    "light": Theme(
        background="#ffffff",
        text="#1f2328",
        muted="#59636e",
        grid="#dfe3e8",
        colours=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"),
    ),
    "dark": Theme(
        background="#0d1117",
        text="#e6edf3",
        muted="#9da7b3",
        grid="#2a313a",
        colours=("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#ffffff"),
    ),
}
