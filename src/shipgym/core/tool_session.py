"""One episode as a model meets it: a briefing, some tools, calls and their results."""

import asyncio
import os
import secrets
from collections.abc import Awaitable, Coroutine, Mapping
from functools import cache
from threading import Lock, Thread
from typing import Any, Self, TypeVar

from shipgym.core.actions import EpisodeAction
from shipgym.core.registry import load_spec
from shipgym.core.replies import read_action, read_tool_call
from shipgym.core.seeding import MAX_SEED
from shipgym.core.sessions import ServedSession, Session, client_class
from shipgym.core.settings import Settings
from shipgym.core.tools import Mode, Schema, opening, tool_schemas
from shipgym.errors import EnvironmentFault, UsageError

T = TypeVar("T")

_FINDING_THE_LOOP = Lock()


class ToolSession:
    """Plays in-process, or on the server at `url`. `options` are the defaults of each `reset`.

    A bad option raises `UsageError` and an outage `EnvironmentFault`. A bad call is the model's: it costs its
    step. A pickled copy goes on where this one stood, by playing its actions again.
    """

    def __init__(
        self, env: str | Session, url: str | None = None, settings: Settings | None = None, **options: Any
    ) -> None:
        if isinstance(env, str):
            spec = load_spec(env)
            environment = spec.environment(settings)
            env = ServedSession(environment, client_class(spec), url) if url else Session(environment)
        self._session, self._defaults = env, options
        self._problem = options
        self._first_text = ""
        self._live = False
        self.actions: list[dict[str, Any]] = []
        self.result: Any = None
        """The latest observation: `reward` and `done`, and at the end `score`, `tags` and `debrief`."""

    @property
    def action_cls(self) -> type[EpisodeAction]:
        environment = self._session.environment
        # A task that only the server knows is one of a user's own, which have the default verbs.
        task = environment.playable.get(self._problem.get("task_name", ""))
        return task.action_at(task.level_for(self._problem.get("level"))) if task else environment.action_cls

    @property
    def tools(self) -> list[Schema]:
        """The task's verbs, in OpenAI's form."""
        return tool_schemas(self.action_cls)

    def briefing(self, mode: Mode = "tools") -> str:
        """For a model that has no tools, `json` adds how to write each action."""
        self._require_episode()
        return opening(self.action_cls, self._first_text, mode)

    async def reset_async(self, **options: Any) -> str:
        problem = self._defaults | {name: value for name, value in options.items() if value is not None}
        if problem.get("index") is None and problem.get("seed") is None:
            problem["seed"] = secrets.randbelow(MAX_SEED)
        self.result, self.actions = None, []
        self.result = await _telling_faults_apart(self._session.reset(**problem), starting=True)
        self._problem = problem | {"task_name": self.result.task_name, "auto_difficulty": False}
        if (level := getattr(self.result, "level", None)) is not None:
            self._problem["level"] = level
        self._first_text, self._live = self.result.text, True
        return self.briefing()

    async def call_async(self, name: str, arguments: Any = None) -> str:
        return await self.step_async(read_tool_call(self.action_cls, name, arguments))

    async def reply_async(self, reply: Any) -> str:
        return await self.step_async(read_action(self.action_cls, reply))

    async def step_async(self, action: Mapping[str, Any]) -> str:
        """Play an action just as it is given."""
        self._require_episode()
        if self.result.done:
            raise UsageError("The episode has ended: call reset to start another.")
        if not self._live:
            await _telling_faults_apart(self._catch_up())
        self.result = await _telling_faults_apart(self._session.step(action))
        self.actions.append(dict(action))
        return str(self.result.text)

    async def finish_async(self) -> Any:
        self._require_episode()
        while not self.result.done:
            await self.reply_async(self.action_cls.unreadable("No action."))
        return self.result

    async def close_async(self) -> None:
        self._live = False
        await self._session.close()

    def reset(self, **options: Any) -> str:
        """Start an episode, and return its briefing."""
        return _wait_for(self.reset_async(**options))

    def call(self, name: str, arguments: Any = None) -> str:
        """Play a tool call, whose arguments are a mapping or JSON text, and return what the model reads."""
        return _wait_for(self.call_async(name, arguments))

    def reply(self, reply: Any) -> str:
        """Play the action in a model's text, and return what the model reads."""
        return _wait_for(self.reply_async(reply))

    def finish(self) -> Any:
        """Forfeit the steps that are left, since only an ended episode has a score. Returns `result`."""
        return _wait_for(self.finish_async())

    def close(self) -> None:
        _wait_for(self.close_async())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_live": False}

    def _require_episode(self) -> None:
        if self.result is None:
            raise UsageError("There is no episode yet: call reset first.")

    async def _catch_up(self) -> None:
        await self._session.reset(**self._problem)
        for action in self.actions:
            await self._session.step(action)
        self._live = True


async def _telling_faults_apart(request: Awaitable[T], starting: bool = False) -> T:
    """Gives a client's errors the types that an environment in this process raises."""
    try:
        return await request
    except EnvironmentFault:
        raise
    except (ConnectionError, RuntimeError) as error:
        is_refusal = getattr(error, "code", None) == "EXECUTION_ERROR" and not getattr(error, "fault", False)
        raise (UsageError if starting and is_refusal else EnvironmentFault)(str(error)) from error


def _wait_for(work: Coroutine[Any, Any, T]) -> T:
    with _FINDING_THE_LOOP:  # Threads that start together would each make one, and lose their connections.
        loop = _background_loop(os.getpid())
    return asyncio.run_coroutine_threadsafe(work, loop).result()


@cache
def _background_loop(process: int) -> asyncio.AbstractEventLoop:
    """Apart from the caller's thread, which in a notebook already runs a loop. A fork gets its own."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="shipgym", daemon=True).start()
    return loop
