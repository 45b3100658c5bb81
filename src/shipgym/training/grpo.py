"""Environments for TRL's `GRPOTrainer(environment_factory=...)`. This does not import it."""

import copyreg
import inspect
import logging
import weakref
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import GenericAlias
from typing import Any, ClassVar, Literal, cast

from shipgym.core.actions import EpisodeAction
from shipgym.core.registry import load_spec
from shipgym.core.rungs import Rung
from shipgym.core.settings import Settings
from shipgym.core.tool_session import ToolSession
from shipgym.core.tools import hinted_schemas
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.training.problems import build_dataset as build_dataset
from shipgym.training.problems import dataset_rows as dataset_rows

UNFINISHED_COST = 0.3
"""As much as shaping can span, so that stopping early earns less than any finished episode with its score."""
OUTAGE = "The environment is unavailable. Stop here."
OVER = "The episode is over. Call no more tools."

logger = logging.getLogger(__name__)
_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "object": dict, "array": list}
_instances: "weakref.WeakSet[ToolEnvironment]" = weakref.WeakSet()


class _Factory(type):
    """Pickle finds a class by its name, and these are made on demand. So it is told how to make one again."""


class ToolEnvironment:
    """TRL makes a tool of every public method but these two, so all else here is private."""

    _name: ClassVar[str]
    _url: ClassVar[str | None]
    _settings: ClassVar[Settings]
    _options: ClassVar[dict[str, Any]]
    _columns: ClassVar[set[str]]
    _action_cls: ClassVar[type[EpisodeAction]]

    def __init__(self) -> None:
        self._session = ToolSession(
            self._name, self._url, self._settings, **{"view": "text", **self._options}
        )
        self._failed, self._finished = True, False
        _instances.add(self)

    def reset(self, **row: Any) -> str:
        """Start the problem of a dataset row. Columns that are not options of the environment are ignored."""
        self._failed = self._finished = False
        chosen = {key: value for key, value in row.items() if key in self._columns}
        briefing = self._unless_it_fails(partial(self._session.reset, **chosen))
        if not self._failed and self._session.action_cls is not self._action_cls:
            rung = {"task_name": self._session.result.task_name, "level": self._session.result.level}
            raise UsageError(f"This row has other tools. Give environment_factory its {rung}.")
        return briefing

    def get_reward(self) -> float | None:
        """The episode's return. None if the environment failed, so that TRL leaves the rollout out."""
        self._unless_it_fails(self._session.finish)
        self._session.close()
        if self._failed:
            return None
        return float(self._session.result.cumulative_reward - (0 if self._finished else UNFINISHED_COST))

    def _act(self, name: str, arguments: dict[str, Any]) -> str:
        if not self._failed and self._session.result.done:
            return OVER
        text = self._unless_it_fails(partial(self._session.call, name, arguments))
        self._finished = not self._failed and self._session.result.done
        return text

    def _unless_it_fails(self, request: Callable[[], str]) -> str:
        try:
            return OUTAGE if self._failed else request()
        except EnvironmentFault as error:
            logger.warning("A rollout gets no reward: %s", error)
            self._failed = True
            return OUTAGE


def environment_factory(
    name: str, url: str | None = None, settings: Settings | None = None, **options: Any
) -> type[ToolEnvironment]:
    """A class with a tool for each verb of `task_name`, or of the default tasks. It can be pickled.

    It plays in-process unless given a server's URL.
    """
    spec = load_spec(name)
    settings = settings or spec.environment.settings_cls()
    if url is None:
        settings.prepare()
    action_cls = ToolSession(name, url, settings, **options).action_cls
    tools = {schema["function"]["name"]: _tool(schema["function"]) for schema in hinted_schemas(action_cls)}
    facts = {
        "_name": name,
        "_url": url,
        "_settings": settings,
        "_options": options,
        "_action_cls": action_cls,
        "_columns": set(spec.environment.options_cls.model_fields),
    }
    return cast("type[ToolEnvironment]", _Factory(spec.class_prefix, (ToolEnvironment,), facts | tools))


def _pickled(factory: Any) -> Any:
    if factory.__bases__ != (ToolEnvironment,):
        return factory.__qualname__  # A user's subclass does have a name.
    return partial(environment_factory, **factory._options), (factory._name, factory._url, factory._settings)


copyreg.pickle(_Factory, _pickled)


def _tool(schema: dict[str, Any]) -> Callable[..., str]:
    """A method with the signature, type hints and Google docstring from which TRL builds its schema."""
    name, fields = schema["name"], schema["parameters"]["properties"]
    required = schema["parameters"].get("required", [])

    def tool(self: ToolEnvironment, /, **arguments: Any) -> str:
        return self._act(name, arguments)

    hints = {field: _hint(about) for field, about in fields.items()}
    parameter = inspect.Parameter
    parameters = [parameter("self", parameter.POSITIONAL_ONLY)] + [
        parameter(
            field,
            parameter.KEYWORD_ONLY,
            annotation=hint,
            default=parameter.empty if field in required else None,
        )
        for field, hint in hints.items()
    ]
    described = "".join(f"\n    {field}: {about['description']}" for field, about in fields.items())
    tool.__name__ = tool.__qualname__ = name
    tool.__doc__ = schema["description"] + (f"\n\nArgs:{described}" if fields else "")
    tool.__annotations__ = hints
    tool.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return tool


def _hint(about: dict[str, Any]) -> Any:
    if "enum" in about:
        return Literal[tuple(about["enum"])]
    return (
        GenericAlias(list, _hint(about["items"]))
        if "items" in about
        else _TYPES.get(about.get("type", ""), Any)
    )


def final_score(environment: ToolEnvironment) -> float | None:
    """A rollout's score, which unlike its reward has no shaping. It ends the episode."""
    return None if environment.get_reward() is None else float(environment._session.result.score)


def close_environments() -> None:
    """Release every connection and worker process now, rather than when the interpreter exits."""
    for instance in list(_instances):
        instance._session.close()
        instance._settings.release()


def environment_factories(
    ladder: Sequence[Rung], urls: Mapping[str, str] | None = None, **options: Any
) -> dict[str, type[ToolEnvironment]]:
    """For a dataset of mixed rungs: TRL shows each row only its own tools. `urls` is by environment."""
    return {
        str(rung): environment_factory(rung.env, (urls or {}).get(rung.env), **options, **rung.options)
        for rung in ladder
    }
