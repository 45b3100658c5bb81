"""An environment's tasks: which there are, and the hooks through which an episode reaches one."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic

from shipgym.core.models import EpisodeAction, EpisodeObservation
from shipgym.core.rewards import ScoreSheet
from shipgym.core.scene import Scene
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.core.task import Episode, Task, WorldT
from shipgym.errors import UsageError


class Catalogue(Generic[WorldT]):
    """A subclass may override a hook for all its tasks. One that overrides them all needs no catalogue."""

    catalogue: ClassVar[Sequence[Task[Any]]] = ()
    """Every built-in task."""
    tasks: ClassVar[Sequence[str]]
    """Those that a caller gets without naming one. Only these make up the splits, so a
    released environment never changes this list."""
    ladder: ClassVar[Sequence[str]] = ()
    """Every task, easiest first, if that is not their order already."""
    version: ClassVar[str]
    """Of the package and its schemas. Problems and rewards are versioned by task."""
    action_cls: type[EpisodeAction]
    """The action of those default tasks."""
    observation_cls: type[EpisodeObservation]
    settings: Settings
    _episode: Episode[WorldT] | None = None

    def own_tasks(self) -> Sequence[Task[Any]]:
        """Those that the settings add."""
        return ()

    @property
    def task_names(self) -> Sequence[str]:
        """The default tasks, with these settings."""
        return list(dict.fromkeys([*self.tasks, *(task.name for task in self.own_tasks())]))

    @property
    def easiest_first(self) -> list[str]:
        return list(dict.fromkeys([*(name for name in self.ladder if name in self.playable), *self.playable]))

    @cached_property
    def playable(self) -> dict[str, Task[Any]]:
        known = {task.name: task for task in [*self.catalogue, *self.own_tasks()]}
        names = [*self.task_names, *(name for name in known if name not in self.tasks)]
        return {name: known.get(name) or self._played_by_hooks(name) for name in names}

    def task_named(self, name: str) -> Task[Any]:
        if name not in self.playable:
            raise UsageError(f"Unknown task {name[:40]!r}. The tasks are: {', '.join(self.playable)}.")
        return self.playable[name]

    @property
    def task(self) -> Task[WorldT]:
        return self._current_episode().task

    @property
    def world(self) -> WorldT:
        """The current episode's world. It holds the answer, so it must never reach the agent."""
        return self._current_episode().world

    def start(self, draw: Draw, options: Any) -> WorldT:
        task: Task[WorldT] = self.task_named(draw.task_name)
        return task.start(draw, options, self.settings)

    def score_sheet(self, options: Any, /) -> ScoreSheet:
        return self.task_named(options.task_name).score_sheet(options)

    def apply(self, world: WorldT, action: Any, /) -> None:
        self.task.apply(world, action)

    def forfeit(self, world: WorldT, action: Any | None, /) -> None:
        self.task.forfeit(world, action)

    def score(self, world: WorldT, /) -> float:
        return self.task.score(world)

    def briefing(self, world: WorldT, /) -> str:
        return self.task.briefing(world)

    def update(self, world: WorldT, /) -> str:
        return self.task.update(world)

    def observed_fields(self, episode: Episode[WorldT]) -> dict[str, Any]:
        return self.task.observed_fields(episode)

    def state_fields(self, world: WorldT) -> dict[str, Any]:
        return self.task.state_fields(world)

    def board(self, scene: Scene) -> str | None:
        if type(self).render_web is not Catalogue.render_web:
            return self.render_web(scene.seen.model_dump())
        return self.task.board(self.world, scene)

    def render_web(self, observation: dict[str, Any]) -> str | None:
        """OpenEnv's hook. A subclass that overrides it draws every task's board."""
        return self.task.board(self.world, Scene([self.observation_cls.model_validate(observation)]))

    def web_actions(self, observation: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        return self.task.offers(self.world, observation)

    def _current_episode(self) -> Episode[WorldT]:
        if self._episode is None:
            raise UsageError("There is no episode yet: call reset first.")
        return self._episode

    def _played_by_hooks(self, name: str) -> Task[Any]:
        task: Task[Any] = Task()  # type: ignore[abstract]
        task.name, task.version, task.action_cls = name, self.version, self.action_cls
        return task
