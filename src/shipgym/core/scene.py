"""What a board is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Scene:
    """An episode so far."""

    observations: Sequence[Any]
    actions: Sequence[Mapping[str, Any]] = ()
    live: bool = False
    """Whether a person can act on it. Otherwise it has no controls."""
    brief: bool = False
    """Whether the boards of earlier steps are at hand, as in a report, so that it need not repeat them."""

    @property
    def to_show(self) -> Sequence[Any]:
        """The observations whose output belongs on the board, the latest first."""
        return [self.seen] if self.brief else self.observations[::-1]

    @property
    def seen(self) -> Any:
        return self.observations[-1]

    @property
    def accepted(self) -> list[Mapping[str, Any]]:
        """The actions that were not refused."""
        played = zip(self.actions, self.observations[1:], strict=True)
        return [action for action, seen in played if seen.error is None]
