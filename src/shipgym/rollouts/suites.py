"""The standard evaluation: a fixed list of tasks, levels and `test` seeds, and its score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, Self

from shipgym.analysis.intervals import Stratum, stratified_mean
from shipgym.core.data import read_data
from shipgym.core.listing import Listing
from shipgym.core.rewards import tidy
from shipgym.core.rungs import Rung
from shipgym.errors import UsageError
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.summary import scores_by_seed

TOKENS = "suite_tokens.yaml"


@dataclass(frozen=True)
class Suite:
    name: str
    version: int
    seeds: range
    rungs: dict[Rung, str]
    """With the version of each one's task."""

    @classmethod
    def named(cls, name: str) -> Self:
        written = read_data(__package__, "suites.yaml")
        rungs = {Rung(*row[:3]): row[3] for row in written["rungs"]}
        return cls(name, written["version"], range(written["seeds"][name]), rungs)

    @property
    def envs(self) -> list[str]:
        return list(dict.fromkeys(rung.env for rung in self.rungs))

    @property
    def expected_tokens(self) -> int:
        measured = read_data(__package__, TOKENS)
        return len(self.seeds) * sum(int(measured[str(rung)]) for rung in self.rungs)

    def check(self, env: str, listed: Listing) -> None:
        """A score on other problems would pass for the suite's."""
        for rung in (rung for rung in self.rungs if rung.env == env):
            task = listed.named(rung.task_name)
            if task.data:
                raise UsageError(f"A suite plays the built-in problems, and {rung} is set to your own data.")
            if task.version != self.rungs[rung]:
                raise UsageError(
                    f"This suite plays version {self.rungs[rung]} of {rung}, not {task.version}."
                )


@dataclass(frozen=True)
class Result:
    episodes: int
    failed: int
    mean_score: float | None
    """None until every episode has finished, since a part of a suite is another test."""
    interval: tuple[float, float] | None
    tokens: int | None

    @classmethod
    def of(cls, rungs: Sequence[Rung], records: Sequence[EpisodeRecord], each: int) -> Self:
        """Of the records on these rungs, which have `each` episodes. Every environment counts equally."""
        groups = {rung: [record for record in records if _rung_of(record) == rung] for rung in rungs}
        played = [record for group in groups.values() for record in group]
        failed, tokens = sum(bool(r.error) for r in played), sum(r.tokens or 0 for r in played) or None
        if failed or len(played) < each * len(rungs):
            return cls(len(played), failed, None, None, tokens)
        sizes = Counter(rung.env for rung in rungs)
        mean, bounds = stratified_mean(
            [_stratum(1 / sizes[rung.env], group) for rung, group in groups.items()]
        )
        interval = bounds and (tidy(max(0, bounds[0])), tidy(min(1, bounds[1])))
        return cls(len(played), 0, tidy(mean), interval, tokens)


def options_of(rung: Rung) -> dict[str, Any]:
    return {"split": "test"} | ({} if rung.level is None else {"level": rung.level})


def _rung_of(record: EpisodeRecord) -> Rung:
    return Rung(record.env, record.task_name, record.options.get("level"))


def _stratum(weight: float, records: list[EpisodeRecord]) -> Stratum:
    means = list(map(fmean, scores_by_seed(records)))
    return Stratum(weight, fmean(means), stdev(means) if means[1:] else None, len(means))
