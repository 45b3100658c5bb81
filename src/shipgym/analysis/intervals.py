"""95% intervals."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from scipy.special import ndtri, stdtrit


class Stratum(NamedTuple):
    """The results on one fixed part of an evaluation, such as a task."""

    weight: float
    mean: float
    deviation: float | None
    size: int


def t_multiplier(degrees_of_freedom: float) -> float:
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


def stratified_mean(strata: Sequence[Stratum]) -> tuple[float, tuple[float, float] | None]:
    """With Welch's 95% interval, if each has two values. Strata are fixed, so their spread adds no doubt."""
    total = sum(stratum.weight for stratum in strata)
    mean = sum(stratum.weight * stratum.mean for stratum in strata) / total
    if any(stratum.size < 2 for stratum in strata):
        return mean, None
    parts = [((s.weight / total * (s.deviation or 0)) ** 2 / s.size, s.size - 1) for s in strata]
    if not (variance := sum(part for part, _ in parts)):
        return mean, (mean, mean)
    reach = t_multiplier(1 / sum((part / variance) ** 2 / free for part, free in parts)) * math.sqrt(variance)
    return mean, (mean - reach, mean + reach)
