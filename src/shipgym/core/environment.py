"""The life cycle of an episode. An environment subclasses this and writes only its dynamics."""

import logging
import secrets
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from openenv.core.env_server.interfaces import Environment
from openenv.core.env_server.types import EnvironmentMetadata
from pydantic import ValidationError

from shipgym.core.curriculum import Curriculum
from shipgym.core.models import UNREADABLE, EpisodeAction, EpisodeObservation, EpisodeState, ResetOptions
from shipgym.core.rewards import ScoreSheet, tidy
from shipgym.core.seeding import MAX_SEED, Draw
from shipgym.core.settings import Settings
from shipgym.core.task_api import TaskApi
from shipgym.errors import EnvironmentFault, Refusal, ShipgymError, UsageError, explain


class Ending(Protocol):
    @property
    def over(self) -> bool: ...


ActionT = TypeVar("ActionT", bound=EpisodeAction)
ObservationT = TypeVar("ObservationT", bound=EpisodeObservation)
StateT = TypeVar("StateT", bound=EpisodeState)
WorldT = TypeVar("WorldT", bound=Ending)

MAX_REASON = 500

logger = logging.getLogger(__name__)


@dataclass
class Episode(Generic[WorldT]):
    id: str
    task_name: str
    options: ResetOptions
    world: WorldT
    sheet: ScoreSheet
    steps: int = 0
    cumulative_reward: float = 0.0
    score: float | None = None
    refusal: str | None = None
    """Why the last action was refused, if it was."""


class EpisodeEnvironment(
    TaskApi, Environment[ActionT, ObservationT, StateT], Generic[ActionT, ObservationT, StateT, WorldT]
):
    """Validates resets, orders the calls, pays the rewards and fills in the shared fields."""

    SUPPORTS_CONCURRENT_SESSIONS = True
    # Steps run through `step_async`, so a session needs no thread of its own.
    REQUIRES_SINGLE_THREAD_EXECUTOR = True

    name: ClassVar[str]
    version: ClassVar[str]
    description: ClassVar[str]
    default_task: ClassVar[str]
    action_cls: type[ActionT]
    observation_cls: type[ObservationT]
    state_cls: type[StateT]
    options_cls: ClassVar[type[ResetOptions]] = ResetOptions
    settings_cls: ClassVar[type[Settings]] = Settings

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__()
        self.settings = self.settings_cls() if settings is None else settings
        self._episode: Episode[WorldT] | None = None
        self._curriculum: Curriculum | None = None

    @abstractmethod
    def start(self, draw: Draw, options: Any) -> WorldT:
        """The world before the first action."""

    @abstractmethod
    def apply(self, world: WorldT, action: ActionT, /) -> None:
        """Play one action. If it raises `Refusal` or `EnvironmentFault`, it must have changed nothing."""

    @abstractmethod
    def forfeit(self, world: WorldT, action: ActionT | None, /) -> None:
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

    @abstractmethod
    def observed_fields(self, episode: Episode[WorldT]) -> dict[str, Any]:
        """The environment's own fields of the observation."""

    @abstractmethod
    def state_fields(self, world: WorldT) -> dict[str, Any]:
        """The environment's own fields of the state."""

    @property
    def task_names(self) -> Sequence[str]:
        """Every task that can be played, with any that the settings add."""
        return self.tasks

    def reset(self, /, seed: int | None = None, episode_id: str | None = None, **kwargs: Any) -> ObservationT:
        options = self._read_options({"seed": seed, "episode_id": episode_id, **kwargs})
        draw = self._draw(options)
        with self._hiding_faults():
            world = self.start(draw, options)
            self.rubric = sheet = self.score_sheet(options)
            # Observations may carry the id, so the default one has to repeat with the problem.
            label = options.episode_id or f"{draw.rng('episode id').getrandbits(64):016x}"
            self._episode = Episode(label, draw.task_name, options, world, sheet)
            return self._observe(self._episode, self.briefing(world), reward=0.0)

    def step(self, action: ActionT, timeout_s: float | None = None, **kwargs: Any) -> ObservationT:
        episode = self._running_episode()
        if not isinstance(action, self.action_cls):
            action = self.action_cls.model_validate(action if isinstance(action, dict) else dict(action))
        if UNREADABLE in action.metadata:
            return self.refuse(str(action.metadata[UNREADABLE])[:MAX_REASON])
        return self._play(episode, action, None)

    def refuse(self, reason: str) -> ObservationT:
        """Spend a step on something that is no action at all."""
        return self._play(self._running_episode(), None, reason)

    # OpenEnv sends a step to a thread unless these two are overridden, which costs more than the step.
    async def reset_async(
        self, /, seed: int | None = None, episode_id: str | None = None, **kwargs: Any
    ) -> ObservationT:
        return self.reset(seed, episode_id, **kwargs)

    async def step_async(
        self, action: ActionT, timeout_s: float | None = None, **kwargs: Any
    ) -> ObservationT:
        return self.step(action)

    @property
    def state(self) -> StateT:
        episode = self._episode
        if episode is None:
            return self.state_cls()
        return self.state_cls(
            episode_id=episode.id,
            step_count=episode.steps,
            task_name=episode.task_name,
            cumulative_reward=episode.cumulative_reward,
            done=episode.score is not None,
            **self.state_fields(episode.world),
        )

    @property
    def world(self) -> WorldT:
        """The current episode's world. It holds the answer, so it must never reach the agent."""
        if self._episode is None:
            raise UsageError("There is no episode yet: call reset first.")
        return self._episode.world

    def get_metadata(self) -> EnvironmentMetadata:
        return EnvironmentMetadata(name=self.name, description=self.description, version=self.version)

    def _read_options(self, given: dict[str, Any]) -> ResetOptions:
        valid = self.options_cls.model_fields
        if unknown := [name for name in given if name not in valid]:
            raise UsageError(f"Unknown option {unknown[0][:40]!r}. The options are: {', '.join(valid)}.")
        try:
            return self.options_cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise UsageError(f"Invalid option. {explain(error)}.") from None

    def _draw(self, options: ResetOptions) -> Draw:
        task_name, seed, names = options.task_name, options.seed, self.task_names
        if task_name is not None and task_name not in names:
            raise UsageError(f"Unknown task {task_name[:40]!r}. The tasks are: {', '.join(names)}.")
        if options.index is not None:
            if seed is not None:
                raise UsageError("Give a seed or an index, not both.")
            listed = self.get_task(options.split, options.index)
            task_name, seed = task_name or listed["task_name"], options.index
        if options.auto_difficulty:
            # Training loops repeat their reset arguments, so only a different task starts afresh.
            if self._curriculum is None or options.task_name not in (None, self._curriculum.start):
                self._curriculum = Curriculum(names, options.task_name)
            task_name = self._curriculum.task_name
        if seed is None:
            seed = secrets.randbelow(MAX_SEED)
        default = self.default_task if self.default_task in names or not names else names[0]
        return Draw(task_name or default, seed, options.split)

    def _running_episode(self) -> Episode[WorldT]:
        if self._episode is None:
            raise UsageError("There is no episode yet: call reset before step.")
        if self._episode.score is not None:
            raise UsageError("The episode has ended: call reset to start another.")
        return self._episode

    def _play(self, episode: Episode[WorldT], action: ActionT | None, refusal: str | None) -> ObservationT:
        with self._hiding_faults():
            if action is not None:
                try:
                    self.apply(episode.world, action)
                except Refusal as refused:
                    refusal = str(refused)
            if refusal is not None:
                self.forfeit(episode.world, action)
            episode.refusal = refusal
            reward = self._settle(episode, action)
            return self._observe(episode, self.update(episode.world), reward)

    def _settle(self, episode: Episode[WorldT], action: ActionT | None) -> float:
        reward: float = episode.sheet(action, episode.world)
        episode.steps += 1
        episode.cumulative_reward = tidy(episode.cumulative_reward + reward)
        if episode.world.over:
            episode.score = tidy(self.score(episode.world))
            if episode.options.auto_difficulty and self._curriculum is not None:
                self._curriculum.record(episode.score, episode.options.success_threshold)
        return reward

    def _observe(self, episode: Episode[WorldT], text: str, reward: float) -> ObservationT:
        if episode.refusal:
            text = f"Refused: {episode.refusal}\n{text}"
        if episode.score is not None:
            text = f"{text}\nThe episode is over. Score: {episode.score:.2f}"
        return self.observation_cls.model_validate(
            {
                "done": episode.score is not None,
                "reward": reward,
                "task_name": episode.task_name,
                "text": text,
                "error": episode.refusal,
                "reward_parts": episode.sheet.parts,
                "cumulative_reward": episode.cumulative_reward,
                "score": episode.score,
                **self.observed_fields(episode),
            }
        )

    @contextmanager
    def _hiding_faults(self) -> Iterator[None]:
        """OpenEnv sends an exception's text to the agent and logs nothing; we want the reverse."""
        try:
            yield
        except ShipgymError:
            raise
        except Exception as error:
            logger.exception("%s failed", self.name)
            self._episode = None
            raise EnvironmentFault(
                "The environment failed and the episode is lost; the server's log has the cause."
            ) from error
