"""Untangles a log whose steps go back, because its trainer was resumed or started again."""

import numpy as np
import pandas as pd

from shipgym.analysis.reading.source import Source
from shipgym.errors import UsageError


def attempts(x: "pd.Series[float]", one_row_a_step: bool, source: Source) -> list["pd.Series[float]"]:
    """The steps that stand, in order, for each time that the training began."""
    falls = np.flatnonzero(x.diff() <= 0 if one_row_a_step else x.diff() < 0)
    if not len(falls) or x.is_monotonic_decreasing:
        return [x.sort_values(kind="stable")]
    places = [f"{source.path}, {x.index.name} {line}: {x.name} goes back" for line in x.index[falls]]
    is_shuffled = len(falls) > 2 + len(x) / 10
    if x.is_unique and (is_shuffled or not one_row_a_step):
        source.warn(f"{places[0]} but never repeats, so the rows are sorted and read as one run.")
        return [x.sort_values()]
    if is_shuffled:
        raise UsageError(f"{places[0]} and repeats, again and again. Sort by it, or add a column named run.")
    found = [x.iloc[: falls[0]]]
    for place, start, end in zip(places, falls, [*falls[1:], len(x)], strict=True):
        kept = found[-1][found[-1] < x.iloc[start]]
        if kept.empty:
            source.warn(f"{place} to its start, so another run begins there, with a curve of its own.")
            found.append(x.iloc[start:end])
        else:
            source.warn(f"{place} to {x.iloc[start]:.10g}. The run resumed: later rows replace the earlier.")
            found[-1] = pd.concat([kept, x.iloc[start:end]])
    return found
