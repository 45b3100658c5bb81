"""Environments and datasets for TRL's `GRPOTrainer(environment_factory=...)`. This imports neither."""

import inspect
import logging
import weakref
from collections.abc import Callable, Sequence
from itertools import cycle
from types import GenericAlias
from typing import TYPE_CHECKING, Any, ClassVar

from shipgym.core.registry import EnvironmentSpec, load_spec
from shipgym.core.seeding import Split
from shipgym.core.settings import Settings
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.rollouts.chat import opening, read_tool_call, tool_schemas
from shipgym.rollouts.sessions import client_class

if TYPE_CHECKING:
    from datasets import Dataset

UNFINISHED_COST = 0.3
"""As much as shaping can span, so that stopping early earns less than any finished episode with its score."""
OUTAGE = "The environment is unavailable. Stop here."
OVER = "The episode is over. Call no more tools."

logger = logging.getLogger(__name__)
_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool}
_instances: "weakref.WeakSet[ToolEnvironment]" = weakref.WeakSet()


class ToolEnvironment:
    """TRL makes a tool of every public method but these two, so all else here is private."""

    _spec: ClassVar[EnvironmentSpec]
    _url: ClassVar[str | None]
    _settings: ClassVar[Settings]
    _options: ClassVar[dict[str, Any]]

    def __init__(self) -> None:
        self._backend: Any = None
        self._seen: Any = None
        self._finished = False
        _instances.add(self)

    def reset(self, **row: Any) -> str:
        """Start the problem of a dataset row. Columns that are not options of the environment are ignored."""
        environment = self._spec.environment
        chosen = {key: value for key, value in row.items() if key in environment.options_cls.model_fields}
        if self._backend is None:
            self._backend = (
                client_class(self._spec)(self._url).sync() if self._url else environment(self._settings)
            )
        self._call(lambda: self._backend.reset(**{"view": "text", **self._options, **chosen}), starting=True)
        return opening(environment.action_cls, self._seen.text, "tools") if self._seen else OUTAGE

    def get_reward(self) -> float | None:
        """The episode's return. None if the environment failed, so that TRL leaves the rollout out."""
        # Only a finished episode has been settled, so the steps that were not taken are forfeited.
        while self._seen is not None and not self._seen.done:
            self._call(lambda: self._backend.step(self._spec.environment.action_cls.unreadable("No action.")))
        self._disconnect()
        if self._seen is None:
            return None
        return float(self._seen.cumulative_reward - (0 if self._finished else UNFINISHED_COST))

    def _act(self, name: str, arguments: dict[str, Any]) -> str:
        if self._seen is None or self._seen.done:
            return OVER if self._seen else OUTAGE
        action = read_tool_call(self._spec.environment.action_cls, name, arguments)
        self._call(lambda: self._backend.step(action))
        self._finished = self._seen is not None and self._seen.done
        return str(self._seen.text) if self._seen else OUTAGE

    def _call(self, request: Callable[[], Any], starting: bool = False) -> None:
        self._seen, self._finished = None, False
        try:
            result = request()
        except (EnvironmentFault, ConnectionError, RuntimeError) as error:
            if starting and getattr(error, "code", None) == "EXECUTION_ERROR":
                raise UsageError(str(error)) from None
            logger.warning("A rollout gets no reward: %s", error)
        else:
            self._seen = result.observation if self._url else result

    def _disconnect(self) -> None:
        if self._url and self._backend is not None:
            self._backend.close()
            self._backend = None


def environment_factory(
    name: str, url: str | None = None, settings: Settings | None = None, **options: Any
) -> type[ToolEnvironment]:
    """A class with one tool for each action. It plays in-process unless given a server's URL."""
    spec = load_spec(name)
    settings = settings or spec.environment.settings_cls()
    if url is None:
        settings.prepare()
    tools = {
        schema["function"]["name"]: _tool(schema["function"])
        for schema in tool_schemas(spec.environment.action_cls)
    }
    facts = {"_spec": spec, "_url": url, "_settings": settings, "_options": options}
    return type(spec.class_prefix, (ToolEnvironment,), facts | tools)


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
    return GenericAlias(list, _hint(about["items"])) if "items" in about else _TYPES[about["type"]]


def final_score(environment: ToolEnvironment) -> float | None:
    """A rollout's score, which unlike its reward has no shaping. It ends the episode."""
    return None if environment.get_reward() is None else float(environment._seen.score)


def close_environments() -> None:
    """Release every connection and worker process now, rather than when the interpreter exits."""
    for instance in list(_instances):
        instance._disconnect()
        instance._settings.release()


def dataset_rows(
    name: str, tasks: Sequence[str] = (), size: int = 1000, split: Split = "train", first_seed: int = 0
) -> list[dict[str, Any]]:
    """The `seed` column is what makes the rollouts of a group share one problem."""
    tasks = tasks or load_spec(name).environment.tasks
    return [
        # TRL appends the first observation to this empty message.
        {"prompt": [{"role": "user", "content": ""}], "task_name": task, "seed": seed, "split": split}
        for seed, task in zip(range(first_seed, first_seed + size), cycle(tasks))
    ]


def build_dataset(
    name: str, tasks: Sequence[str] = (), size: int = 1000, split: Split = "train", first_seed: int = 0
) -> "Dataset":
    from datasets import Dataset

    return Dataset.from_list(dataset_rows(name, tasks, size, split, first_seed))
