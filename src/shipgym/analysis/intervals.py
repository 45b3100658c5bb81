"""95% intervals."""

import math
from collections.abc import Iterable
from statistics import fmean, stdev

from scipy.special import stdtrit


def t_multiplier(degrees_of_freedom: int) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    return float(stdtrit(degrees_of_freedom, 0.975))


def mean_interval(values: Iterable[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean of independent values, or None for fewer than two."""
    sample = [float(value) for value in values]
    if len(sample) < 2:
        return None
    mean = fmean(sample)
    reach = t_multiplier(len(sample) - 1) * stdev(sample) / math.sqrt(len(sample))
    return mean - reach, mean + reach
