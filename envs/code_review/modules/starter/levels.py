"""What each level adds."""

from dataclasses import dataclass

from code_review.modules.starter.actions import Investigate, Judge, Mend, Point
from shipgym.core.actions import PlainAction

SUSPECTS = 3
"""How many lines are numbered. One of them is faulty, unless the request is clean."""


@dataclass(frozen=True)
class Level:
    action_cls: type[PlainAction]
    max_steps: int
    chance: float
    least_episodes: int
    """Of each shortcut in an audit: enough to put 0.05 over three standard errors from chance."""
    proven_bugs: bool = False
    """Whether the corpus's own bugs are drawn too. They need the docstring, so it is shown."""

    @property
    def runs(self) -> bool:
        """Whether the lines come in a whole function, with its tests."""
        return "run_tests" in self.action_cls.verbs

    @property
    def asks_for_fix(self) -> bool:
        return "fix" in self.action_cls.verbs

    @property
    def may_be_clean(self) -> bool:
        return "done" in self.action_cls.verbs


LEVELS = (
    Level(Point, max_steps=1, chance=0.33, least_episodes=1_000),
    Level(Investigate, max_steps=2, chance=0.33, least_episodes=1_000),
    Level(Mend, max_steps=2, chance=0.13, least_episodes=160),
    Level(Judge, max_steps=2, chance=0.12, least_episodes=160, proven_bugs=True),
)
