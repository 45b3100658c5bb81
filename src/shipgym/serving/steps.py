"""Answers a valid step without OpenEnv's handler, which copies each observation twice on its way out.

OpenEnv still opens, resets and releases every session, and answers all other frames.
"""

from contextvars import ContextVar
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import to_json

from shipgym.core.models import EpisodeObservation, View
from shipgym.core.registry import AnyEnvironment

# Each connection is one task, and so has its own value.
_in_play: ContextVar[AnyEnvironment | None] = ContextVar("in_play", default=None)


def reachable(environment: type[AnyEnvironment]) -> type[AnyEnvironment]:
    """OpenEnv keeps a session's environment to itself, so this subclass makes itself known on `reset`."""

    async def reset_async(self: AnyEnvironment, /, **options: Any) -> Any:
        _in_play.set(self)
        return await environment.reset_async(self, **options)

    return type(environment.__name__, (environment,), {"reset_async": reset_async})


def begin_session() -> None:
    """A task can inherit the context of an earlier request on its connection, such as a `POST /reset`."""
    _in_play.set(None)


async def answer_step(frame: dict[str, Any]) -> str | None:
    """The reply to a frame, or None if it is not a valid step and nothing has been done."""
    environment = _in_play.get()
    if environment is None or frame.get("type") != "step" or frame.keys() != {"type", "data"}:
        return None
    try:
        action = environment.action_cls.model_validate(frame["data"])
    except ValidationError:
        return None
    return observation_frame(await environment.step_async(action))


def observation_frame(seen: EpisodeObservation) -> str:
    """The JSON that OpenEnv would send, but for the order of its keys."""
    lists, apart = _fields_apart(type(seen))
    parts = [
        b'{"type":"observation","data":{"observation":',
        seen.__pydantic_serializer__.to_json(seen, exclude=apart)[:-1],
    ]
    for name in lists:
        views = b",".join([view.as_json for view in getattr(seen, name)])
        parts.append(b',"%b":[%b]' % (name.encode(), views))
    envelope: dict[str, Any] = {"reward": seen.reward, "done": seen.done}
    if seen.metadata:
        envelope["metadata"] = seen.metadata
    return b"".join([*parts, b"},", to_json(envelope)[1:], b"}"]).decode()


@cache
def _fields_apart(observation: type[EpisodeObservation]) -> tuple[list[str], set[str]]:
    """The lists of views; and those together with the two fields that travel in the envelope."""
    lists = [
        name
        for name, field in observation.model_fields.items()
        if get_origin(field.annotation) is list
        and isinstance(item := get_args(field.annotation)[0], type)
        and issubclass(item, View)
    ]
    return lists, {"reward", "done", *lists}
