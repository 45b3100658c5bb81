"""The life cycle of an episode. An environment subclasses this, and lists its tasks."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from openenv.core.env_server.interfaces import Environment
from openenv.core.env_server.types import Action, EnvironmentMetadata
from pydantic import BaseModel, ValidationError

from shipgym.core.actions import UNREADABLE, EpisodeAction, flat_action
from shipgym.core.catalogue import Catalogue
from shipgym.core.curriculum import Curriculum
from shipgym.core.models import EpisodeObservation, EpisodeState, ResetOptions
from shipgym.core.offloading import off_the_loop
from shipgym.core.replies import read_action
from shipgym.core.rewards import tidy
from shipgym.core.seeding import MAX_SEED, Draw
from shipgym.core.settings import Settings
from shipgym.core.task import Ending as Ending
from shipgym.core.task import Episode, Task, WorldT
from shipgym.core.task_api import TaskApi
from shipgym.core.wire import REPLY
from shipgym.errors import EnvironmentFault, Refusal, ShipgymError, UsageError, explain

ActionT = TypeVar("ActionT", bound=EpisodeAction)
ObservationT = TypeVar("ObservationT", bound=EpisodeObservation)
StateT = TypeVar("StateT", bound=EpisodeState)

MAX_REASON = 500

logger = logging.getLogger(__name__)


class EpisodeEnvironment(
    Catalogue[WorldT],
    TaskApi,
    Environment[ActionT, ObservationT, StateT],
    Generic[ActionT, ObservationT, StateT, WorldT],
):
    """Validates resets, orders the calls, pays the rewards and fills in the shared fields."""

    SUPPORTS_CONCURRENT_SESSIONS = True
    # Steps run through `step_async`, so a session needs no thread of its own.
    REQUIRES_SINGLE_THREAD_EXECUTOR = True

    name: ClassVar[str]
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
        self._curriculum: Curriculum | None = None

    @classmethod
    def wire_action(cls) -> type[Action]:
        """The one flat action of the server and the client, which takes the verbs of every task."""
        offered = (task.action_at(level) for task in cls.catalogue for level in task.rungs)
        return flat_action([cls.action_cls, *offered])

    def reset(self, /, seed: int | None = None, episode_id: str | None = None, **kwargs: Any) -> ObservationT:
        options = self.read_options({"seed": seed, "episode_id": episode_id, **kwargs})
        draw = self._draw(options)
        options = options.model_copy(update={"task_name": draw.task_name, "level": draw.level})
        with self._hiding_faults():
            world = self.start(draw, options)
            self.rubric = sheet = self.score_sheet(options)
            # Observations may carry the id, so the default one has to repeat with the problem.
            label = options.episode_id or f"{draw.rng('episode id').getrandbits(64):016x}"
            self._episode = Episode(label, self.task_named(draw.task_name), options, world, sheet)
            return self._observe(self._episode, self.briefing(world), reward=0.0)

    def step(self, action: ActionT, timeout_s: float | None = None, **kwargs: Any) -> ObservationT:
        action = self._of_the_task(action)
        if UNREADABLE in action.metadata:
            return self.refuse(str(action.metadata[UNREADABLE])[:MAX_REASON])
        return self._play(self._running_episode(), action, None)

    def refuse(self, reason: str) -> ObservationT:
        """Spend a step on something that is no action at all."""
        return self._play(self._running_episode(), None, reason)

    # OpenEnv sends a step to a thread unless these two are overridden, which costs more than the step.
    async def reset_async(
        self, /, seed: int | None = None, episode_id: str | None = None, **kwargs: Any
    ) -> ObservationT:
        reset = partial(self.reset, seed, episode_id, **kwargs)
        task = self.task_named(self._draw(self.read_options({"seed": seed, **kwargs})).task_name)
        return await off_the_loop("reset", reset) if task.slow_reset else reset()

    async def step_async(
        self, action: ActionT, timeout_s: float | None = None, **kwargs: Any
    ) -> ObservationT:
        action = self._of_the_task(action)
        episode = self._running_episode()
        if episode.task.slow_ending and episode.steps + 1 == episode.task.step_limit(episode.options):
            return await off_the_loop("ending", partial(self.step, action), may_restart=False)
        if action.verbs[action.action_type].slow:
            return await off_the_loop(action.action_type, partial(self.step, action))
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

    def get_metadata(self) -> EnvironmentMetadata:
        return EnvironmentMetadata(name=self.name, description=self.description, version=self.version)

    @classmethod
    def read_options(cls, given: dict[str, Any]) -> ResetOptions:
        valid = cls.options_cls.model_fields
        if unknown := [name for name in given if name not in valid]:
            raise UsageError(f"Unknown option {unknown[0][:40]!r}. The options are: {', '.join(valid)}.")
        try:
            return cls.options_cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise UsageError(f"Invalid option. {explain(error)}.") from None

    def _draw(self, options: ResetOptions) -> Draw:
        task_name, seed, names = options.task_name, options.seed, self.task_names
        named, level = None if task_name is None else self.task_named(task_name), options.level
        if options.index is not None:
            if seed is not None:
                raise UsageError("Give a seed or an index, not both.")
            listed = self.get_task(options.split, options.index)
            task_name, seed = task_name or listed["task_name"], options.index
        if options.auto_difficulty:
            # Training loops repeat their reset arguments, so only a different task starts afresh.
            if self._curriculum is None or options.task_name not in (None, self._curriculum.start):
                self._curriculum = self._new_curriculum(named, level)
            task_name, level = self._curriculum.rung
        if seed is None:
            seed = secrets.randbelow(MAX_SEED)
        default = self.default_task if self.default_task in names or not names else names[0]
        task = self.task_named(task_name or default)
        return Draw(task.name, seed, options.split, task.level_for(level))

    def _new_curriculum(self, named: Task[Any] | None, level: int | None) -> Curriculum:
        """Through the named task's levels if it has any, and otherwise through the default tasks."""
        if named and named.levels:
            return Curriculum([named.name], named.name, named.rungs, named.level_for(level))
        ladder = [name for name in self.easiest_first if name in self.task_names]
        start = named.name if named else None
        return Curriculum([start] if start and start not in ladder else ladder, start, [level], level)

    def _of_the_task(self, action: Any) -> ActionT:
        """The verbs and fields of other tasks are as invalid as any that do not exist."""
        action_cls: Any = self._running_episode().action_cls
        metadata = action.metadata if isinstance(action, Action) else dict(action).get("metadata")
        if isinstance(metadata, dict) and REPLY in metadata:
            action = read_action(action_cls, metadata[REPLY])
            action.get("metadata", {}).pop(REPLY, None)  # A reply is read once, whatever it holds.
        if not isinstance(action, action_cls):
            sent = action.model_dump(exclude_defaults=True) if isinstance(action, BaseModel) else dict(action)
            action = action_cls.model_validate(sent)
        own: ActionT = action
        return own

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
        episode.steps += 1
        if episode.steps == episode.task.step_limit(episode.options):
            episode.truncated = not episode.task.concluded(episode.world)
            if not episode.world.over:
                episode.world.over = True  # type: ignore[misc]
        reward: float = episode.sheet(action, episode.world)
        episode.cumulative_reward = tidy(episode.cumulative_reward + reward)
        if episode.world.over:
            episode.score = tidy(self.score(episode.world))
            if episode.options.auto_difficulty and self._curriculum is not None:
                self._curriculum.record(episode.score, episode.options.success_threshold)
        return reward

    def _observe(self, episode: Episode[WorldT], text: str, reward: float) -> ObservationT:
        if episode.refusal:
            text = f"Refused: {episode.refusal}\n{text}"
        ending = {}
        if episode.score is not None:
            text = f"{text}\nThe episode is over. Score: {episode.score:.2f}"
            task, world = episode.task, episode.world
            ending = {
                "truncated": episode.truncated,
                "tags": task.tags(world),
                "debrief": task.debrief(world),
            }
        return self.observation_cls.model_validate(
            {
                "done": episode.score is not None,
                "reward": reward,
                "task_name": episode.task_name,
                "level": episode.options.level,
                "text": text,
                "error": episode.refusal,
                "reward_parts": episode.sheet.parts,
                "cumulative_reward": episode.cumulative_reward,
                "score": episode.score,
                **ending,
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
