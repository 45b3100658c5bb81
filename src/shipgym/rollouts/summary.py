"""Sums up episodes by task and policy."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from shipgym.core.rewards import tidy
from shipgym.rollouts.log import EpisodeRecord


@dataclass(frozen=True)
class Summary:
    task_name: str
    policy: str
    episodes: int
    failed: int
    mean_score: float | None
    """Over the episodes that did not fail."""
    mean_return: float | None


def summarise(records: Iterable[EpisodeRecord]) -> list[Summary]:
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
            mean_return=_mean([record.total for record in group]),
        )
        for (task_name, policy), group in groups.items()
    ]


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return tidy(fmean(known)) if known else None
