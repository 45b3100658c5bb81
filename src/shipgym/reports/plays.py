"""The logs' episodes, each with who played it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from shipgym.core.registry import AnyEnvironment
from shipgym.errors import UsageError
from shipgym.rollouts.log import EpisodeRecord, read_log
from shipgym.rollouts.replay import first_difference


class Family(NamedTuple):
    """Episodes whose scores may be averaged."""

    env: str
    task_name: str
    version: str
    data: str | None
    options: str
    """All but the level."""


@dataclass(eq=False)
class Play:
    record: EpisodeRecord
    log: Path
    line: int
    player: str = ""
    level: int | None = None
    difference: str | None = None
    """Why it does not repeat here, if it was played again and did not."""

    @property
    def family(self) -> Family:
        record = self.record
        options = {name: value for name, value in record.options.items() if name not in ("level", "view")}
        return Family(record.env, record.task_name, record.version, record.data, _spelt(options))

    @property
    def problem(self) -> tuple[Family, int | None, int]:
        return self.family, self.level, self.record.seed

    @property
    def lacks_ending(self) -> bool:
        """Format 1 has neither its tags nor where its score went."""
        return self.record.error is None and None in (self.record.tags, self.record.lost)

    def recover_ending(self, environment: AnyEnvironment) -> None:
        seen: list[Any] = []
        self.difference = first_difference(environment, self.record, seen.append)
        if self.difference is None:
            self.record.tags, debrief = seen[-1].tags, seen[-1].debrief
            self.record.lost = debrief.lost if debrief else {}


def read_plays(logs: Sequence[Path]) -> list[Play]:
    """As `run` counts them: a failure stands only if it was the episode's last attempt, and none finished."""
    plays = []
    for log in {log.resolve(): log for log in logs}.values():
        if not (records := dict(read_log(log))):
            raise UsageError(f"{log} holds no episode.")
        finished = {record.key for record in records.values() if record.error is None}
        last = {record.key: line for line, record in records.items()}
        plays += [
            Play(record, log, line)
            for line, record in records.items()
            if record.error is None or (record.key not in finished and last[record.key] == line)
        ]
    _name_players(plays)
    return plays


def settle_levels(plays: Sequence[Play], environments: Mapping[str, AnyEnvironment]) -> None:
    for play in plays:
        task, level = (
            environments[play.record.env].playable.get(play.record.task_name),
            play.record.options.get("level"),
        )
        play.level = task.level_for(None) if task and level is None else level


def _name_players(plays: Sequence[Play]) -> None:
    """By policy, with the sampling and the log where that does not tell them apart."""
    players = {(play.record.policy, _sampling(play), play.log) for play in plays}
    for play in plays:
        policy, sampling = play.record.policy, _sampling(play)
        notes = [sampling] * any(name == policy and other != sampling for name, other, _ in players)
        notes += [str(play.log)] * (sum(each[:2] == (policy, sampling) for each in players) > 1)
        play.player = f"{policy} ({', '.join(filter(None, notes))})" if any(notes) else policy


def _sampling(play: Play) -> str:
    return _spelt(play.record.sampling.model_dump(exclude_none=True)) if play.record.sampling else ""


def _spelt(values: Mapping[str, Any]) -> str:
    return " ".join(
        f"{name}={value if isinstance(value, str) else json.dumps(value)}"
        for name, value in sorted(values.items())
    )
