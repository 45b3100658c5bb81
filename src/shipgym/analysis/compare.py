"""Compares two policies on the problems that both played."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.stats import trim_mean

from shipgym.analysis.intervals import mean_interval
from shipgym.analysis.runs import Run, Warn
from shipgym.errors import UsageError

Verdict = Literal["B is better", "A is better", "no clear difference", "too few seeds"]
Problems = tuple[str, str, str]
"""An environment, a task and options. With a seed, they fix a problem."""

FEWEST_SEEDS = 5
TIE = 1e-9


@dataclass(frozen=True)
class Side:
    policy: str
    version: str
    mean: float
    interquartile_mean: float
    failed: int
    missing: int
    unpaired_seeds: int


@dataclass(frozen=True)
class Comparison:
    env: str
    task: str
    options: str
    seeds: int
    a: Side
    b: Side
    difference: float
    """The mean of B minus A."""
    interval: tuple[float, float] | None
    probability_of_improvement: float
    """The share of seeds on which B beats A; a tie counts half."""
    verdict: Verdict


def compare_runs(
    a: Sequence[Run], b: Sequence[Run], mix_versions: bool = False, warn: Warn = warnings.warn
) -> list[Comparison]:
    """One comparison for each task that both sides played with the same options."""
    played_a, played_b = _by_problems(a, "A"), _by_problems(b, "B")
    comparisons, left_out = [], []
    for problems in played_a | played_b:
        name = " ".join(filter(None, problems))
        if problems not in played_a or problems not in played_b:
            left_out.append(f"{name} is only in {'A' if problems in played_a else 'B'}")
            continue
        _check_versions(name, [*played_a[problems], *played_b[problems]], mix_versions, warn)
        if comparison := _compare(problems, played_a[problems], played_b[problems]):
            comparisons.append(comparison)
        else:
            left_out.append(f"{name} has no seed that both finished")
    if not comparisons:
        raise UsageError(
            f"Nothing to pair: {'; '.join(left_out)}. Play both with the same --task, --option and --seed."
        )
    if left_out:
        warn(f"Left out: {'; '.join(left_out)}.")
    return comparisons


def choose_policy(runs: Sequence[Run], policy: str | None) -> Sequence[Run]:
    """The runs of one policy, or all of them if none is named."""
    chosen = [run for run in runs if policy in (None, run.subject.policy)]
    if not chosen:
        raise UsageError(f"{runs[0].source} has no policy {policy!r}. It has: {_policies(runs) or 'none'}.")
    return chosen


def _policies(runs: Sequence[Run]) -> str:
    return ", ".join(sorted({run.subject.policy for run in runs}))


def _by_problems(runs: Sequence[Run], side: str) -> dict[Problems, list[Run]]:
    if len({run.subject.policy for run in runs}) > 1:
        raise UsageError(
            f"{side} holds several policies: {_policies(runs)}. Choose one with --policy-{side.lower()}."
        )
    played = defaultdict(list)
    for run in runs:
        if run.seeds is None:
            raise UsageError(f"{run.source} has no seeds, so its episodes cannot be paired.")
        played[run.subject.env, run.subject.task if run.names_task else "", run.subject.options].append(run)
    return played


def _check_versions(name: str, runs: Sequence[Run], allowed: bool, warn: Warn) -> None:
    versions = sorted({run.subject.version or "unknown" for run in runs})
    if len(versions) > 1:
        cause = f"{name} was played on versions {' and '.join(versions)}, whose problems or rewards differ."
        if not allowed:
            raise UsageError(f"{cause} Play both on one version, or pass --mix-versions.")
        warn(cause)


def _compare(problems: Problems, a: Sequence[Run], b: Sequence[Run]) -> Comparison | None:
    means_a, means_b = _mean_by_seed(a), _mean_by_seed(b)
    shared = means_a.index.intersection(means_b.index)
    if shared.empty:
        return None
    gains = (means_b.loc[shared] - means_a.loc[shared]).to_numpy(copy=True)
    gains[np.abs(gains) < TIE] = 0
    interval = mean_interval(gains) if len(gains) >= FEWEST_SEEDS else None
    return Comparison(
        *problems,
        seeds=len(shared),
        a=_side(a, means_a.loc[shared], len(means_a)),
        b=_side(b, means_b.loc[shared], len(means_b)),
        difference=float(gains.mean()),
        interval=interval,
        probability_of_improvement=float((np.sign(gains).mean() + 1) / 2),
        verdict=_verdict(interval),
    )


def _mean_by_seed(runs: Sequence[Run]) -> "pd.Series[float]":
    """Repeats of a seed are one problem, so they count once."""
    episodes = pd.concat([pd.Series(run.values, index=run.seeds) for run in runs])
    return episodes.groupby(level=0, sort=False).mean()


def _side(runs: Sequence[Run], paired: "pd.Series[float]", seeds: int) -> Side:
    return Side(
        policy=runs[0].subject.policy,
        version=", ".join(sorted({run.subject.version for run in runs})),
        mean=float(paired.mean()),
        interquartile_mean=float(trim_mean(paired.to_numpy(), 0.25)),
        failed=sum(run.failed for run in runs),
        missing=sum(run.missing for run in runs),
        unpaired_seeds=seeds - len(paired),
    )


def _verdict(interval: tuple[float, float] | None) -> Verdict:
    if interval is None:
        return "too few seeds"
    if interval[0] > 0:
        return "B is better"
    return "A is better" if interval[1] < 0 else "no clear difference"
