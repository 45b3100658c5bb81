"""What the scripted policies share: sending an action, and reading a query's rows."""

from collections.abc import Generator
from types import SimpleNamespace
from typing import Any, TypeVar

from log_triage.models import LogTriageObservation as Seen
from log_triage.outages.actions import OutageAction
from log_triage.outages.clock import BUCKET
from log_triage.outages.remedies import Remedy
from shipgym.core.data import read_data

T = TypeVar("T")
Playing = Generator[OutageAction, Seen, T]
Row = SimpleNamespace


def act(verb: str, **fields: Any) -> OutageAction:
    return OutageAction.model_validate({"action_type": verb, **fields})


def applying(remedy: Remedy) -> OutageAction:
    return act(remedy.verb, target=remedy.target, setting=remedy.setting, number=remedy.number)


class Console:
    """It reads the typed `results`, which hold what the text does."""

    def __init__(self, seen: Seen) -> None:
        self.seen = seen

    @property
    def minute(self) -> int:
        return self.seen.time_elapsed_seconds // 60

    @property
    def last_bucket(self) -> int:
        return (self.minute // BUCKET - 1) * BUCKET

    def do(self, action: OutageAction) -> Playing[None]:
        self.seen = yield action

    def ask(self, name: str, **values: Any) -> Playing[list[Row]]:
        """One of queries.yaml. A null is read as 0."""
        listed = read_data(__package__, "queries.yaml")
        yield from self.do(act("query", sql=listed[name].format(reach=listed["reach"], **values)))
        return [
            Row(**{key: 0 if cell is None else cell for key, cell in zip(result.columns, row, strict=True)})
            for result in self.seen.results
            for row in result.rows
        ]
