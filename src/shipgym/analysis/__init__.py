"""Turns reward logs into statistics and pictures.

`reading.read_logs` gives runs, `curves.build_curves` gathers them, `judge.judge` says what changed, and
`plot.draw` draws them. Import those from their modules: this one stays free of pandas and matplotlib.
"""

from shipgym.analysis.intervals import mean_interval

__all__ = ["mean_interval"]
