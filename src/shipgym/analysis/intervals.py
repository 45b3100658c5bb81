"""95% intervals."""

import math
from collections.abc import Iterable
from statistics import fmean, stdev

from scipy.special import ndtri, stdtrit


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


def share_interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays wide when every trial, or none, succeeds."""
    z = float(ndtri(0.975))
    middle = successes + z**2 / 2
    reach = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4)
    return (middle - reach) / (trials + z**2), (middle + reach) / (trials + z**2)
