"""A task: one kind of problem, with its own version, verbs, levels and dynamics."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, Protocol, Self, TypeVar

from shipgym.core.models import Debrief, EpisodeAction, ResetOptions
from shipgym.core.policies import Baselines
from shipgym.core.rewards import ScoreSheet
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw, Split
from shipgym.errors import UsageError


class Ending(Protocol):
    @property
    def over(self) -> bool: ...


WorldT = TypeVar("WorldT", bound=Ending)


@dataclass(frozen=True)
class AuditLimits:
    shortcut_score: float = 0.2
    """The most that a shortcut may average."""
    expert_lead: float | None = 0.3
    """How far the expert's mean must be above the random policy's. None, if no script can do the work."""
    fair_shortcuts: Collection[str] = ()
    """Those that are an honest way to solve this task. They are reported without a limit."""
    expert_score: float = 0.0
    """The least that the expert may average."""
    least_episodes: int = 0
    """Of each shortcut, where its limit is so near to chance that a few episodes could not tell."""
    split: Split = "train"
    """A memoriser is fitted on `train`, so a task that has one is audited on `test`."""
    finite: bool = False
    """Whether its problems come from a list, so that seeds may repeat one. The audit still counts them."""
    episodes_in_blocks_of: int = 1
    """Where one seed in each block is of a kind, a part of a block would overstate that kind."""

    @classmethod
    def near(cls, chance: float, least_episodes: int) -> Self:
        """For a task with so few choices that a guess pays."""
        return cls(chance + 0.05, expert_score=0.9, least_episodes=least_episodes, split="test")


@dataclass
class Episode(Generic[WorldT]):
    id: str
    task: "Task[WorldT]"
    options: ResetOptions
    world: WorldT
    sheet: ScoreSheet
    steps: int = 0
    cumulative_reward: float = 0.0
    score: float | None = None
    truncated: bool = False
    refusal: str | None = None
    """Why the last action was refused, if it was."""

    @property
    def task_name(self) -> str:
        return self.task.name

    @property
    def action_cls(self) -> type[EpisodeAction]:
        return self.task.action_at(self.options.level)


class Task(Generic[WorldT]):
    """All sessions share one instance, so whatever changes in an episode belongs in its world."""

    name: str
    version: str = "1.0.0"
    """Raised by any change to the text or rewards that a seed and its actions give."""
    corrections: Mapping[str, str] = MappingProxyType({})
    """For each version after the first, oldest first, what it corrected. `replay` quotes it."""
    description: str = ""
    action_cls: type[EpisodeAction]
    """This task's verbs, and no others."""
    max_steps: int | None = None
    levels: Sequence[Any] = ()
    """A row of knobs for each level. `draw.level` is the row to play."""
    default_level: int = 0
    chance: Sequence[float] = ()
    """For each level, the mean score of a guess, where that is worth stating."""
    slow_reset: bool = False
    """Whether `start` takes long enough to hold up other sessions. A verb says the same of itself."""
    slow_ending: bool = False
    """Whether `score` does. It matters for the last step, which ends the episode whatever its verb."""
    baselines: Baselines | None = None
    audit: AuditLimits | None = None

    @abstractmethod
    def start(self, draw: Draw, options: Any, settings: Any, /) -> WorldT:
        """The world before the first action."""

    @abstractmethod
    def apply(self, world: WorldT, action: Any, /) -> None:
        """Play one action. If it raises `Refusal` or `EnvironmentFault`, it must have changed nothing."""

    def forfeit(self, world: WorldT, action: Any | None, /) -> None:
        """Let a step go by: `action` was refused, or there was none."""

    @abstractmethod
    def score(self, world: WorldT, /) -> float:
        """From 0 to 1. It is asked for once, when the world is `over`."""

    @abstractmethod
    def score_sheet(self, options: Any, /) -> ScoreSheet:
        """The reward parts of a new episode."""

    @abstractmethod
    def briefing(self, world: WorldT, /) -> str:
        """The first observation's `text`."""

    @abstractmethod
    def update(self, world: WorldT, /) -> str:
        """The `text` of each later one."""

    def observed_fields(self, episode: Episode[WorldT], /) -> dict[str, Any]:
        """The task's own fields of the observation."""
        return {}

    def state_fields(self, world: WorldT, /) -> dict[str, Any]:
        return {}

    def tags(self, world: WorldT, /) -> dict[str, str]:
        """What kind of problem it was. This and the debrief are told only at the end."""
        return {}

    def debrief(self, world: WorldT, /) -> Debrief | None:
        return None

    def action_at(self, level: int | None, /) -> type[EpisodeAction]:
        """A level may offer only some of the task's verbs."""
        return self.action_cls

    def audit_at(self, level: int | None, /) -> AuditLimits | None:
        return self.audit

    def step_limit(self, options: Any, /) -> int | None:
        """After this many steps the episode sets `world.over`, if the rules have not."""
        return self.max_steps

    def concluded(self, world: WorldT, /) -> bool:
        """Whether it came to an end of its own. One that has not by the step limit is truncated."""
        return world.over

    def missing(self, settings: Any, /) -> str | None:
        """What has to be done before it can be played here, if anything."""
        return None

    def data(self, settings: Any, /) -> str | None:
        """A digest of the user's own data, if the problems come from any."""
        return None

    def board(self, world: WorldT, scene: Scene, /) -> str | None:
        """The HTML that a person sees in place of the briefing, on the page and in a report."""
        return None

    def offers(self, world: WorldT, seen: dict[str, Any], /) -> list[tuple[str, dict[str, Any]]]:
        """Labelled actions for a person to click."""
        return []

    def corrected(self, version: str, what: str) -> Self:
        """Raise the version, and keep what is different in it."""
        self.version, self.corrections = version, {**self.corrections, version: what}
        return self

    @property
    def rungs(self) -> Sequence[int | None]:
        """Each value that `level` can have in an episode."""
        return range(len(self.levels)) or [None]

    def level_for(self, asked: int | None) -> int | None:
        if asked is None:
            return self.default_level if self.levels else None
        if asked >= len(self.levels):
            valid = f"levels 0 to {len(self.levels) - 1}" if self.levels else "no levels"
            raise UsageError(f"There is no level {asked}: {self.name} has {valid}.")
        return asked
