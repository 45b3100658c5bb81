"""Sums up episodes by task and policy."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from shipgym.analysis.intervals import mean_interval, share_interval
from shipgym.core.rewards import tidy
from shipgym.rollouts.log import EpisodeRecord

MISHAPS = ("cut_off", "filtered", "dropped_calls", "out_of_context")


@dataclass(frozen=True)
class Summary:
    task_name: str
    policy: str
    episodes: int
    failed: int
    mean_score: float | None
    """Over the episodes that did not fail."""
    interval: tuple[float, float] | None
    mean_return: float | None
    invalid_share: float | None
    """Of the actions, those that were refused or could not be read."""
    tokens: int | None
    version: str = ""
    cut_off: int = 0
    filtered: int = 0
    dropped_calls: int = 0
    out_of_context: int = 0
    """Episodes that were forfeited from there on. They count in the mean."""
    samples: int = 1
    pass_at_k: float | None = None
    """Of the seeds whose samples all finished, the share on which one of them passed."""
    pass_at_k_interval: tuple[float, float] | None = None
    varied: float | None = None
    """Of those seeds, the share whose samples scored differently."""


def summarise(records: Iterable[EpisodeRecord], samples: int = 1, pass_score: float = 1.0) -> list[Summary]:
    groups: dict[tuple[str, str], list[EpisodeRecord]] = defaultdict(list)
    for record in records:
        groups[record.task_name, record.policy].append(record)
    return [
        Summary(
            task_name,
            policy,
            episodes=len(group),
            failed=sum(record.error is not None for record in group),
            mean_score=_mean([record.score for record in group]),
            # The samples of one seed are not independent evidence.
            interval=_interval(list(map(fmean, scores_by_seed(group)))),
            mean_return=_mean([record.total for record in group]),
            invalid_share=_mean(
                [float(at < record.refused) for record in group for at in range(len(record.actions))]
            ),
            tokens=sum(record.tokens or 0 for record in group) or None,
            version=group[0].version,
            **_mishaps(group),
            **_about_samples(scores_by_seed(group), samples, pass_score),
        )
        for (task_name, policy), group in groups.items()
    ]


def _mishaps(records: list[EpisodeRecord]) -> dict[str, Any]:
    return {name: sum((record.mishaps or {}).get(name, 0) for record in records) for name in MISHAPS}


def scores_by_seed(records: list[EpisodeRecord]) -> list[list[float]]:
    scores: dict[int, list[float]] = defaultdict(list)
    for record in records:
        if record.score is not None:
            scores[record.seed].append(record.score)
    return list(scores.values())


def _about_samples(by_seed: list[list[float]], samples: int, pass_score: float) -> dict[str, Any]:
    if not (whole := [scores for scores in by_seed if len(scores) == samples]):
        return {"samples": samples}
    passed = sum(max(scores) >= pass_score for scores in whole)
    return {
        "samples": samples,
        "pass_at_k": tidy(passed / len(whole)),
        "pass_at_k_interval": tuple(map(tidy, share_interval(passed, len(whole)))),
        "varied": tidy(fmean(min(scores) < max(scores) for scores in whole)),
    }


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return tidy(fmean(known)) if known else None


def _interval(scores: list[float]) -> tuple[float, float] | None:
    bounds = mean_interval(scores)
    return bounds and (tidy(max(0.0, bounds[0])), tidy(min(1.0, bounds[1])))
