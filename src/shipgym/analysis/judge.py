"""Says whether a curve shows learning."""

import warnings
from dataclasses import dataclass
from typing import Literal

import numpy as np

from shipgym.analysis.curves import Curve
from shipgym.analysis.runs import Floats, Run, Subject, Warn, stretch_means
from shipgym.analysis.trend import FEWEST_VALUES, Trend, fit_trend

Verdict = Literal["improved", "declined", "no clear change", "too short"]

END_POINTS = 10
DEAD_SHARE = 0.9


@dataclass(frozen=True)
class Judgement:
    name: str
    points: int
    first_mean: float | None
    last_mean: float | None
    change: float | None
    interval: tuple[float, float] | None
    verdict: Verdict
    measure: str
    subject: Subject
    sources: list[str]
    """One for each run."""
    failed: int
    missing: int
    dead: bool
    """Whether a run's latest groups have no reward variance."""


def judge(curve: Curve, warn: Warn = warnings.warn) -> Judgement:
    values = curve.values
    first_mean, last_mean = end_means(values)
    trend = _trend(curve)
    dead_runs = [run for run in curve.runs if _is_dead(run)]
    for run in dead_runs:
        warn(
            f"{curve.name} looks dead: in {DEAD_SHARE:.0%} or more of the latest groups of {run.source}, all "
            "rewards are equal, so GRPO gets no gradient. The task is too hard or already solved, or "
            "sampling is not random."
        )
    return Judgement(
        name=curve.name,
        points=len(values),
        first_mean=first_mean,
        last_mean=last_mean,
        change=trend.change if trend else None,
        interval=trend.interval if trend else None,
        verdict=_verdict(trend),
        measure=curve.runs[0].measure,
        subject=curve.subject,
        sources=[run.source for run in curve.runs],
        failed=sum(run.failed for run in curve.runs),
        missing=sum(run.missing for run in curve.runs),
        dead=bool(dead_runs),
    )


def end_means(values: Floats) -> tuple[float, float] | tuple[None, None]:
    """The means of the first and the last ten values, or of the two halves if those would overlap."""
    size = min(END_POINTS, len(values) // 2)
    return (float(values[:size].mean()), float(values[-size:].mean())) if size else (None, None)


def _trend(curve: Curve) -> Trend | None:
    starts = curve.runs[0].group_starts
    if len(curve.x) < 2 * END_POINTS or len(starts) < FEWEST_VALUES:
        return None
    return fit_trend(stretch_means(curve.values, starts))


def _verdict(trend: Trend | None) -> Verdict:
    if trend is None:
        return "too short"
    low, high = trend.interval
    if low > 0:
        return "improved"
    return "declined" if high < 0 else "no clear change"


def _is_dead(run: Run) -> bool:
    if run.zero_variance is None or not len(run.zero_variance):
        return False
    latest = run.zero_variance[-max(END_POINTS, len(run.zero_variance) // 4) :]
    return bool(np.mean(latest) >= DEAD_SHARE)
