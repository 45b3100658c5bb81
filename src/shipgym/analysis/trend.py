"""How much a noisy series changed from its start to its end."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial

from shipgym.analysis.intervals import t_multiplier
from shipgym.analysis.runs import Floats, stretch_means

FEWEST_VALUES = 10
BATCHES = 16
HIGHEST_DEGREE = 4
HIGHEST_CORRELATION = 0.98
ROUNDING = 1e-12


@dataclass(frozen=True)
class Trend:
    change: float
    """The rise of the least-squares line from the first value to the last."""
    interval: tuple[float, float]


def fit_trend(values: Floats) -> Trend:
    """Takes at least `FEWEST_VALUES` values.

    Neighbouring rewards are correlated, which makes the textbook interval too narrow. Each of the two
    corrections below is too narrow in some case that the other covers, so the wider one counts.
    """
    time = np.linspace(-0.5, 0.5, len(values))
    change = float(time @ (values - values[0]) / (time @ time))
    # Noise is what is left around a bent curve: around the line, a quick rise would count as noise.
    degree = min(HIGHEST_DEGREE, max(1, len(values) // 20))
    noise = max(_noise_from_batches(time, values, degree), _noise_from_neighbours(time, values, degree))
    reach = noise / math.sqrt(time @ time) + ROUNDING * float(np.abs(values).max())
    return Trend(change, (change - reach, change + reach))


def _noise_from_batches(time: Floats, values: Floats, degree: int) -> float:
    """The 95% reach of one value's noise, from the means of long batches, which are nearly independent."""
    count = min(BATCHES, len(values))
    starts = np.arange(count) * len(values) // count
    residuals = _residuals(stretch_means(time, starts), stretch_means(values, starts), degree)
    freedom = count - degree - 1
    return t_multiplier(freedom) * math.sqrt(residuals @ residuals / freedom * len(values) / count)


def _noise_from_neighbours(time: Floats, values: Floats, degree: int) -> float:
    """The same reach from the lag-one correlation, which also works where batches are short."""
    residuals = _residuals(time, values, degree)
    squares = float(residuals @ residuals)
    if squares == 0:
        return 0
    measured = float(residuals[1:] @ residuals[:-1]) / squares
    # Fitting a curve takes some correlation out of the residuals; this puts it back.
    unbiased = measured + ((degree + 1) * (1 + measured) + 3 * measured) / len(values)
    correlation = min(max(unbiased, 0), HIGHEST_CORRELATION)
    freedom = len(values) - degree - 1
    return t_multiplier(freedom) * math.sqrt(squares / freedom * (1 + correlation) / (1 - correlation))


def _residuals(time: Floats, values: Floats, degree: int) -> Floats:
    return np.asarray(values - Polynomial.fit(time, values, degree)(time), dtype=np.float64)
