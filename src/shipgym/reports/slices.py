"""Scores by kind of problem, and the problems on which players differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from shipgym.core.rewards import tidy
from shipgym.reports.plays import Family, Play
from shipgym.rollouts.summary import Summary, summarise


@dataclass(frozen=True, eq=False)
class Slice:
    player: str
    family: Family
    level: int | None
    tag: str | None
    plays: list[Play]
    summary: Summary

    @property
    def by(self) -> Literal["task", "level", "tag"]:
        return "tag" if self.tag else "task" if self.level is None else "level"

    @property
    def lost(self) -> dict[str, float]:
        """The mean cost of each reason, the largest first."""
        known = [play.record.lost for play in self.plays if play.record.lost is not None]
        totals: Counter[str] = Counter()
        for lost in known:
            totals.update(lost)
        return {reason: tidy(total / len(known)) for reason, total in totals.most_common()}

    def as_json(self) -> dict[str, Any]:
        figures = {
            key: getattr(self.summary, key) for key in ("episodes", "failed", "mean_score", "interval")
        }
        kind = {
            "by": self.by,
            "policy": self.player,
            **self.family._asdict(),
            "level": self.level,
            "tag": self.tag,
        }
        return kind | figures | {"lost": self.lost}


@dataclass(frozen=True)
class Gap:
    """One problem that several players finished."""

    plays: dict[str, list[Play]]

    @property
    def scores(self) -> dict[str, float]:
        return {name: fmean(play.record.score or 0 for play in plays) for name, plays in self.plays.items()}

    @property
    def size(self) -> float:
        return tidy(max(self.scores.values()) - min(self.scores.values()))


def slices_of(plays: Sequence[Play]) -> list[Slice]:
    """The worst first. The figures come from the function that `run` uses."""
    groups: dict[tuple[str, Family, int | None, str | None], list[Play]] = defaultdict(list)
    for play in plays:
        tags = [(None, f"{name}={value}") for name, value in (play.record.tags or {}).items()]
        for level, tag in dict.fromkeys([(None, None), (play.level, None), *tags]):
            groups[play.player, play.family, level, tag].append(play)
    found = [Slice(*key, group, summarise(play.record for play in group)[0]) for key, group in groups.items()]
    return sorted(found, key=lambda each: (each.summary.mean_score or 0, -len(each.plays)))


def gaps_of(plays: Sequence[Play]) -> list[Gap]:
    """The largest first. Ties are there too, as gaps of nothing."""
    problems: dict[object, dict[str, list[Play]]] = defaultdict(dict)
    for play in sorted(plays, key=lambda play: play.record.seed):  # So that equal gaps come from every task.
        if play.record.error is None:
            problems[play.problem].setdefault(play.player, []).append(play)
    return sorted((Gap(each) for each in problems.values() if len(each) > 1), key=lambda gap: -gap.size)
