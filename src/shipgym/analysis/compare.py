"""Compares two policies on the problems that both played."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.stats import trim_mean

from shipgym.analysis.intervals import Stratum, mean_interval, stratified_mean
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
    sampling: str = ""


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
    deviation: float | None = None
    """The standard deviation of B minus A over the seeds."""


@dataclass(frozen=True)
class Overall:
    seeds: int
    difference: float
    interval: tuple[float, float] | None
    verdict: Verdict


def overall(comparisons: Sequence[Comparison]) -> Overall:
    """Each environment counts equally, and within it each task, as in a suite's score."""
    tasks, seeds = Counter(each.env for each in comparisons), sum(each.seeds for each in comparisons)
    difference, interval = stratified_mean(
        [Stratum(1 / tasks[c.env], c.difference, c.deviation, c.seeds) for c in comparisons]
    )
    interval = interval if seeds >= FEWEST_SEEDS else None
    return Overall(seeds, difference, interval, _verdict(interval))


def compare_runs(
    a: Sequence[Run], b: Sequence[Run], mix_versions: bool = False, warn: Warn = warnings.warn
) -> list[Comparison]:
    """One comparison for each task that both sides played with the same options."""
    played_a = _by_problems(a, set(map(_problems, b)), "A", warn)
    played_b = _by_problems(b, played_a, "B", warn)
    comparisons, left_out = [], []
    for problems in played_a | played_b:
        name = _name(problems)
        if problems not in played_a or problems not in played_b:
            left_out.append(f"{name} is only in {'A' if problems in played_a else 'B'}")
            continue
        _check_sampling(played_a[problems], "A")
        _check_sampling(played_b[problems], "B")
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


def choose_policy(runs: Sequence[Run], policy: str | None, sampling: str | None = None) -> Sequence[Run]:
    """The runs of one policy and sampling, or all if none is named. Some of a sampling's settings will do."""
    chosen = [run for run in runs if policy in (None, run.subject.policy)]
    if not chosen:
        raise UsageError(f"{runs[0].source} has no policy {policy!r}. It has: {_policies(runs) or 'none'}.")
    if sampling is None:
        return chosen
    wanted = set(sampling.split())
    exact = [run for run in chosen if wanted == set(run.subject.sampling.split())]
    if found := exact or [run for run in chosen if wanted <= set(run.subject.sampling.split())]:
        return found
    raise UsageError(f"{runs[0].source} has no sampling {sampling!r}. It has: {_samplings(chosen)}.")


def _policies(runs: Sequence[Run]) -> str:
    return ", ".join(sorted({run.subject.policy for run in runs}))


def _samplings(runs: Sequence[Run]) -> str:
    return ", ".join(sorted({repr(run.subject.sampling) for run in runs}))


def _problems(run: Run) -> Problems:
    return run.subject.env, run.subject.task if run.names_task else "", run.subject.options


def _paired_problems(run: Run, others: Collection[Problems], warn: Warn) -> Problems:
    """A table seldom names its environment or options, so the other side may say what it leaves open."""
    own = _problems(run)
    if run.names_options:
        return own
    fits = [other for other in others if all(mine in ("", its) for mine, its in zip(own, other, strict=True))]
    if not fits or own in fits:
        return own
    if len({(env, task) for env, task, _ in fits}) == 1:
        fits = [(env, task, options) for env, task, options in fits if not options] or fits
    names = ", ".join(sorted(map(_name, fits)))
    if len(fits) > 1:
        raise UsageError(
            f"{run.source} could be paired with any of: {names}. Give it columns named task and env, or give "
            "the other log a file for each."
        )
    warn(f"{run.source} does not say all of what was played, and is taken to be {names}.")
    return fits[0]


def _name(problems: Problems) -> str:
    return " ".join(filter(None, problems))


def _by_problems(
    runs: Sequence[Run], others: Collection[Problems], side: str, warn: Warn
) -> dict[Problems, list[Run]]:
    if len({run.subject.policy for run in runs}) > 1:
        raise UsageError(
            f"{side} holds several policies: {_policies(runs)}. Choose one with --policy-{side.lower()}."
        )
    played = defaultdict(list)
    for run in runs:
        if run.seeds is None:
            raise UsageError(f"{run.source} has no seeds, so its episodes cannot be paired.")
        played[_paired_problems(run, others, warn)].append(run)
    return played


def _check_sampling(runs: Sequence[Run], side: str) -> None:
    if len({run.subject.sampling for run in runs}) > 1:
        raise UsageError(
            f"{side} holds several samplings: {_samplings(runs)}. Choose one with --sampling-{side.lower()}."
        )


def _check_versions(name: str, runs: Sequence[Run], allowed: bool, warn: Warn) -> None:
    versions = sorted({run.subject.version for run in runs} - {""})
    if len(versions) > 1:
        cause = f"{name} was played on versions {' and '.join(versions)}, whose problems or rewards differ."
        if not allowed:
            raise UsageError(f"{cause} Play both on one version, or pass --mix-versions.")
        warn(cause)
    elif versions and (unknown := [run.source for run in runs if not run.subject.version]):
        warn(f"{unknown[0]} names no version of {name}, and is taken to be of version {versions[0]}.")


def _compare(problems: Problems, a: Sequence[Run], b: Sequence[Run]) -> Comparison | None:
    means_a, means_b = _mean_by_seed(a), _mean_by_seed(b)
    shared = means_a.index.intersection(means_b.index).drop("", errors="ignore")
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
        deviation=float(gains.std(ddof=1)) if len(gains) > 1 else None,
    )


def _mean_by_seed(runs: Sequence[Run]) -> "pd.Series[float]":
    """Repeats of a seed are one problem, so they count once."""
    episodes = pd.concat([pd.Series(run.values, index=run.seeds) for run in runs])
    # A table's seeds are text, where 7 may be `07` or `7.0`.
    seeds = episodes.index.astype(str).str.replace(r"^0*(\d+)(?:[.,]0+)?$", r"\1", regex=True)
    return episodes.groupby(seeds, sort=False).mean()


def _side(runs: Sequence[Run], paired: "pd.Series[float]", seeds: int) -> Side:
    return Side(
        policy=runs[0].subject.policy,
        version=", ".join(sorted({run.subject.version for run in runs})),
        mean=float(paired.mean()),
        interquartile_mean=float(trim_mean(paired.to_numpy(), 0.25)),
        failed=sum(run.failed for run in runs),
        missing=sum(run.missing for run in runs),
        unpaired_seeds=seeds - len(paired),
        sampling=runs[0].subject.sampling,
    )


def _verdict(interval: tuple[float, float] | None) -> Verdict:
    if interval is None:
        return "too few seeds"
    if interval[0] > 0:
        return "B is better"
    return "A is better" if interval[1] < 0 else "no clear difference"
