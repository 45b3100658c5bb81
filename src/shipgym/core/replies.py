"""Turns what a model wrote into an action. Whatever cannot be read will cost a step."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from shipgym.core.actions import EpisodeAction
from shipgym.errors import explain

MAX_REPLY_SCANNED = 200_000
MAX_OBJECTS_TRIED = 200


def read_action(action_cls: type[EpisodeAction], reply: Any) -> dict[str, Any]:
    """An action from a model, a mapping or text."""
    if isinstance(reply, BaseModel):
        reply = reply.model_dump(exclude_defaults=True)
    elif isinstance(reply, str):
        reply = _last_action_in(reply)
    if not isinstance(reply, Mapping):
        return action_cls.unreadable("Your reply held no action. Send exactly one.")
    try:
        action = action_cls.model_validate(dict(reply))
        return {
            "action_type": action.action_type,
            **json.loads(action.model_dump_json(exclude_defaults=True)),
        }
    except ValidationError as error:
        return action_cls.unreadable(explain(error))
    except ValueError:
        return action_cls.unreadable("The action cannot be written as JSON.")


def read_tool_call(action_cls: type[EpisodeAction], name: str, arguments: Any) -> dict[str, Any]:
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments or "{}")
        except (ValueError, RecursionError):
            arguments = None
    if not isinstance(arguments, Mapping):
        return action_cls.unreadable("The tool's arguments were not a JSON object.")
    return read_action(action_cls, {**arguments, "action_type": name})


def _last_action_in(text: str) -> Mapping[str, Any] | None:
    """The last, because models think aloud before they answer."""
    decoder, found, at = json.JSONDecoder(strict=False), None, 0
    text = text[-MAX_REPLY_SCANNED:]
    for _ in range(MAX_OBJECTS_TRIED):
        if (at := text.find("{", at)) < 0:
            break
        try:
            value, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            value, end = {}, at + 1
        if "action_type" in value:
            found = value
        elif "name" in value and isinstance(value.get("arguments"), dict):
            # A tool call that the endpoint passed on as text.
            found = {**value["arguments"], "action_type": value["name"]}
        else:
            end = at + 1
        at = end
    return found
