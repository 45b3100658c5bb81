"""What every kind of log is read into."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Warn = Callable[[str], None]


@dataclass(frozen=True)
class Subject:
    """What a run measured. Runs are averaged only if all of this is equal. Empty means unknown."""

    task: str
    env: str = ""
    version: str = ""
    policy: str = ""
    options: str = ""
    sampling: str = ""
    """How a model was asked. It is part of the policy, not of the problem."""


@dataclass(frozen=True, eq=False)
class Run:
    """One series of rewards, in order. Failed and missing episodes are counted, and are not in it."""

    subject: Subject
    source: str
    x: Floats
    values: Floats
    x_name: str = "episode"
    measure: str = "reward"
    names_task: bool = True
    """False if the log does not say which task it is, so that the file's name stands in."""
    seeds: NDArray[Any] | None = None
    parts: dict[str, Floats] = field(default_factory=dict)
    zero_variance: Floats | None = None
    """For each update of a GRPO run, the share of its groups whose rewards were all equal."""
    failed: int = 0
    missing: int = 0
    file: Path | None = None
    names_options: bool = True
    """False for a table, which does not say what options were played."""
    abandoned: bool = False
    """Whether the log starts over after this run. Such a run stays out of every mean."""

    @property
    def group_starts(self) -> Indices:
        """Where each group begins. Neighbours that share a seed or a step are not independent evidence."""
        seeds_vary = self.seeds is not None and len(starts_of_repeats(self.seeds)) > 1
        return starts_of_repeats(self.seeds if self.seeds is not None and seeds_vary else self.x)


def own_sampling(subject: Subject, rivals: Iterable[Subject]) -> str:
    """The settings that tell a subject from others of the same policy."""
    others = [rival.sampling.split() for rival in rivals if rival.policy == subject.policy]
    return " ".join(word for word in subject.sampling.split() if not all(word in each for each in others))


def starts_of_repeats(labels: NDArray[Any]) -> Indices:
    """The index at which each stretch of equal labels begins."""
    is_start = np.ones(len(labels), dtype=bool)
    is_start[1:] = labels[1:] != labels[:-1]
    return np.flatnonzero(is_start)


def stretch_means(values: Floats, starts: Indices) -> Floats:
    """The mean of the values from each start up to the next."""
    return np.add.reduceat(values, starts) / np.diff(starts, append=len(values))
