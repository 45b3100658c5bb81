"""An episode as a chat: actions become tools, and a model's replies become actions."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from shipgym.core.models import UNREADABLE, EpisodeAction
from shipgym.errors import explain

Mode = Literal["tools", "json"]
Message = dict[str, Any]

TOOL_HINT = "Act by calling one tool at a time, until the episode is over."
MAX_REPLY_SCANNED = 200_000
MAX_OBJECTS_TRIED = 200


def tool_schemas(action_cls: type[EpisodeAction]) -> list[dict[str, Any]]:
    """One tool for each `action_type`, in OpenAI's form."""
    fields = action_cls.model_json_schema()["properties"]
    return [
        {
            "type": "function",
            "function": {
                "name": name,
                "description": verb.description[0].upper() + verb.description[1:],
                "parameters": {
                    "type": "object",
                    "properties": {
                        field: _parameter(fields[field]) for field in verb.required + verb.optional
                    },
                    **({"required": list(verb.required)} if verb.required else {}),
                },
            },
        }
        for name, verb in action_cls.verbs.items()
    ]


def _parameter(field: Mapping[str, Any]) -> dict[str, Any]:
    plain = field.get("anyOf", [field])[0]
    items = {"items": {"type": plain["items"]["type"]}} if "items" in plain else {}
    return {"type": plain["type"], **items, "description": field["description"]}


def opening(action_cls: type[EpisodeAction], text: str, mode: Mode) -> str:
    """The first text. With tools, their schemas already list the actions."""
    return text.replace(action_cls.manual(), TOOL_HINT) if mode == "tools" else text


def read_action(action_cls: type[EpisodeAction], reply: Any) -> dict[str, Any]:
    """An action from a model, a mapping or text. Whatever cannot be read will cost a step."""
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


def transcript(
    action_cls: type[EpisodeAction], texts: Sequence[str], actions: Sequence[Mapping[str, Any]], mode: Mode
) -> dict[str, Any]:
    """One episode in the conversational form that TRL's `SFTTrainer` takes."""
    messages: list[Message] = [{"role": "user", "content": opening(action_cls, texts[0], mode)}]
    for action, text in zip(actions, texts[1:], strict=True):
        if UNREADABLE in action.get("metadata", {}):
            messages += [{"role": "assistant", "content": ""}, {"role": "user", "content": text}]
        elif mode == "json":
            messages += [
                {"role": "assistant", "content": json.dumps(action)},
                {"role": "user", "content": text},
            ]
        else:
            name = action["action_type"]
            call = {"name": name, "arguments": {k: v for k, v in action.items() if k != "action_type"}}
            messages += [
                {"role": "assistant", "content": "", "tool_calls": [{"type": "function", "function": call}]},
                {"role": "tool", "name": name, "content": text},
            ]
    # A rollout ends on a reply without a call, so a model has to learn to give one.
    messages.append({"role": "assistant", "content": "Done."})
    return (
        {"messages": messages, "tools": tool_schemas(action_cls)}
        if mode == "tools"
        else {"messages": messages}
    )
