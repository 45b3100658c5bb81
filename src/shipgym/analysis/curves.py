"""Gathers runs into curves: one for each task, policy, sampling, version and set of options."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from shipgym.analysis.reading.discovery import name_from_path
from shipgym.analysis.runs import Floats, Run, Subject, Warn, own_sampling
from shipgym.errors import UsageError

COPY_TOLERANCE = 1e-4


@dataclass(frozen=True, eq=False)
class Curve:
    name: str
    runs: Sequence[Run]
    """All on the same x."""

    @property
    def subject(self) -> Subject:
        return self.runs[0].subject

    @property
    def x(self) -> Floats:
        return self.runs[0].x

    @property
    def values(self) -> Floats:
        return _mean([run.values for run in self.runs])

    @property
    def parts(self) -> dict[str, Floats]:
        shared = [name for name in self.runs[0].parts if all(name in run.parts for run in self.runs)]
        return {name: _mean([run.parts[name] for run in self.runs]) for name in shared}


def build_curves(runs: Iterable[Run], separate: bool = False, warn: Warn = warnings.warn) -> list[Curve]:
    """Runs of one subject become one curve, unless `separate` is set."""
    gathered: dict[object, list[Run]] = defaultdict(list)
    for run in runs:
        alone = separate or run.abandoned or not run.names_task or not len(run.values)
        gathered[run.subject, run.x_name, run.measure, run.source if alone else None].append(run)
    groups = [_without_copies(group, warn) for group in gathered.values()]
    names = _names([group[0] for group in groups])
    return [Curve(name, _aligned(name, group, warn)) for name, group in zip(names, groups, strict=True)]


def _mean(rows: Sequence[Floats]) -> Floats:
    return np.asarray(np.mean(rows, axis=0), dtype=np.float64)


def _names(runs: Sequence[Run]) -> list[str]:
    """The task, and whatever tells its curves apart."""
    names = []
    for run in runs:
        rivals = [other.subject for other in runs if other.subject.task == run.subject.task]
        details = [
            prefix + getattr(run.subject, field)
            for field, prefix in (("env", ""), ("policy", ""), ("version", "v"), ("options", ""))
            if getattr(run.subject, field) and len({getattr(rival, field) for rival in rivals}) > 1
        ]
        names.append(
            " · ".join([run.subject.task, *details, *filter(None, [own_sampling(run.subject, rivals)])])
        )
    uses = Counter(names)
    return [
        f"{name} · {run.source}" if uses[name] > 1 else name for name, run in zip(names, runs, strict=True)
    ]


def _without_copies(runs: Sequence[Run], warn: Warn) -> list[Run]:
    """A checkpoint and a CSV of one run must not pass for two runs that agree."""
    copies: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: -len(run.values)):
        equal = [each for each in copies if _begins_with(each[0].values, run.values)]
        if same := next((each for each in equal if all(_is_copy(run, other) for other in each)), None):
            warn(f"{run.source} repeats the rewards of {same[0].source}, so they count as one run.")
            same.append(run)
            continue
        if equal and np.ptp(run.values) > COPY_TOLERANCE:
            warn(f"{run.source} has the rewards of {equal[0][0].source}. Both count; leave out any copy.")
        copies.append([run])
    return [each[0] for each in copies]


def _begins_with(longer: Floats, values: Floats) -> bool:
    return np.allclose(longer[: len(values)], values, rtol=0, atol=COPY_TOLERANCE)


def _is_copy(run: Run, longer: Run) -> bool:
    """Equal rewards are not enough: runs that learn nothing have them too. The files must bear it out."""
    varies = bool(np.ptp(run.values) > COPY_TOLERANCE)
    is_earlier_save = varies and len(run.values) < len(longer.values)
    if run.file is None or longer.file is None:
        return is_earlier_save
    if run.file.suffix.lower() == longer.file.suffix.lower():
        return is_earlier_save and run.file != longer.file
    return varies or _log_name(run.file) == _log_name(longer.file)


def _log_name(file: Path) -> Path:
    """Equal for `easy_ep30.json` and `easy_results.csv` in one folder."""
    return file.resolve().parent / name_from_path(file)[0]


def _aligned(name: str, runs: Sequence[Run], warn: Warn) -> Sequence[Run]:
    """Keeps the stretch that all runs cover: a mean that loses a run halfway would jump."""
    if all(np.array_equal(run.x, runs[0].x) for run in runs):
        return runs
    start, end = max(run.x[0] for run in runs), min(run.x[-1] for run in runs)
    x_name = runs[0].x_name
    if start > end:
        raise UsageError(f"The runs of {name} share no {x_name}, so they have no mean. Use --separate.")
    if any(run.x[0] < start or run.x[-1] > end for run in runs):
        warn(
            f"{name}: its {len(runs)} runs differ in length, so their mean covers only {x_name} "
            f"{start:.10g} to {end:.10g}. --separate shows each in full."
        )
    grid = min((run.x[(run.x >= start) & (run.x <= end)] for run in runs), key=len)
    return [_resampled(run, grid) for run in runs]


def _resampled(run: Run, x: Floats) -> Run:
    return replace(
        run,
        x=x,
        values=np.interp(x, run.x, run.values),
        parts={name: np.interp(x, run.x, part) for name, part in run.parts.items()},
        seeds=None if run.seeds is None else run.seeds[np.searchsorted(run.x, x)],
    )
