"""Finds the reference levels that belong beside a curve."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from shipgym.analysis.curves import Curve
from shipgym.analysis.runs import Run, Subject, Warn, own_sampling


@dataclass(frozen=True)
class Baseline:
    name: str
    mean: float
    episodes: int
    curves: list[str]
    """The names of the curves that it is a reference for."""
    failed: int = 0
    missing: int = 0


def match_baselines(
    runs: Iterable[Run], curves: Sequence[Curve], warn: Warn = warnings.warn
) -> list[Baseline]:
    """Each policy's mean, for the curves of its task and version. A log that names no task fits all."""
    pooled: dict[Subject, list[Run]] = defaultdict(list)
    for run in runs:
        if not run.abandoned:
            pooled[run.subject].append(run)
    baselines = []
    for subject, group in pooled.items():
        values = np.concatenate([run.values for run in group])
        if not len(values):
            continue
        words = subject.policy or subject.task, subject.options, own_sampling(subject, pooled)
        name = " ".join(filter(None, words))
        fitting = []
        for curve in curves:
            if group[0].names_task and not _same_task(subject, curve.subject):
                continue
            if _agree(subject.version, curve.subject.version):
                fitting.append(curve.name)
            else:
                warn(
                    f"The baseline {name} is of version {subject.version}, so it is left out for "
                    f"{curve.name}, which is of version {curve.subject.version}."
                )
        if fitting:
            failed, missing = sum(run.failed for run in group), sum(run.missing for run in group)
            baselines.append(Baseline(name, float(values.mean()), len(values), fitting, failed, missing))
    if pooled and not baselines:
        tasks = ", ".join(sorted({subject.task for subject in pooled}))
        warn(f"No baseline fits a curve. The baselines' tasks are {tasks}.")
    return baselines


def _same_task(one: Subject, other: Subject) -> bool:
    return one.task == other.task and _agree(one.env, other.env)


def _agree(one: str, other: str) -> bool:
    return one == other or not one or not other
