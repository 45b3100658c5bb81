"""Named reward parts, as OpenEnv rubrics."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from math import fsum
from typing import Any, Generic, TypeVar

from openenv.core.rubrics.base import Rubric

WorldT = TypeVar("WorldT")

MAX_SHAPING = 0.15
DIGITS = 6


def tidy(value: float) -> float:
    """Round away float noise, and the negative zero that rounding can leave."""
    return round(value, DIGITS) + 0.0


class RewardPart(Rubric, Generic[WorldT]):
    """Says what has been earned so far; each step pays the change, so nothing can pay twice.

    It reads the world rather than the observation, because the observation must not hold the answer.
    """

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._earned = 0.0

    @abstractmethod
    def earned(self, world: WorldT) -> float:
        """The total that this part owes for the episode up to now."""

    def forward(self, action: Any, observation: WorldT) -> float:
        earned = self.earned(observation)
        if earned == self._earned:
            return 0.0
        due, self._earned = tidy(earned) - tidy(self._earned), earned
        return tidy(due)

    def reset(self) -> None:
        self._earned = 0.0


class FinalMark(RewardPart[Any]):
    """One of a world's named marks, paid only once it is over."""

    def __init__(self, name: str, marks: Callable[[Any], Mapping[str, float]]) -> None:
        super().__init__()
        self.name, self._marks = name, marks

    def earned(self, world: Any) -> float:
        return self._marks(world)[self.name] if world.over else 0.0


class ScoreSheet(Rubric):
    """The sum of named parts. After a call, `parts` holds each one's share."""

    def __init__(self, **parts: Rubric) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        for name, part in parts.items():
            setattr(self, name, part)
        self.parts = dict.fromkeys(parts, 0.0)

    def forward(self, action: Any, observation: Any) -> float:
        for name, part in self.named_children():
            self.parts[name] = part(action, observation)
        return tidy(fsum(self.parts.values()))
