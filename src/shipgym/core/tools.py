"""A task's verbs as a model's tools."""

import json
from typing import Any, Literal

from shipgym.core.actions import EpisodeAction

Mode = Literal["tools", "json"]
Schema = dict[str, Any]

TOOL_HINT = "Act by calling one tool at a time, until the episode is over."
ONE_AT_A_TIME = "Only your first call was played."

_NOT_FOR_A_MODEL = ("$defs", "title", "default")
_IN_A_TYPE_HINT = ("type", "enum", "items")
_GUARDS = ("maxLength", "maxItems")


def opening(action_cls: type[EpisodeAction], text: str, mode: Mode) -> str:
    """The first text. With tools, their schemas already list the actions."""
    return text.replace(action_cls.manual(), TOOL_HINT) if mode == "tools" else text


def tool_schemas(action_cls: type[EpisodeAction]) -> list[Schema]:
    """One tool for each verb, in OpenAI's form."""
    tools = []
    for name in action_cls.verbs:
        schema = action_cls.arguments(name).model_json_schema()
        parameters = {"type": "object"} | _written_out(schema, schema.get("$defs", {}))
        said = parameters.pop("description")
        function = {"name": name, "description": said[0].upper() + said[1:], "parameters": parameters}
        tools.append({"type": "function", "function": function})
    return tools


def hinted_schemas(action_cls: type[EpisodeAction]) -> list[Schema]:
    """The tools as TRL derives them, from type hints. What a hint cannot say moves into the description."""
    tools = tool_schemas(action_cls)
    for fields in (tool["function"]["parameters"]["properties"] for tool in tools):
        for name, field in fields.items():
            said, hinted = field.pop("description", name), _hintable(field)
            if (whole := _unguarded(field)) != hinted:
                rest = {key: value for key, value in whole.items() if hinted.get(key) != value}
                said = f"{said} {json.dumps(rest)}"
            fields[name] = hinted | {"description": said}
    return tools


def _written_out(schema: Schema, definitions: Schema) -> Schema:
    """With each reference replaced by what it refers to, since few chat templates follow one."""
    whole = definitions.get(schema.get("$ref", "").rpartition("/")[2], {}) | schema
    written: Schema = {}
    for key, value in whole.items():
        if key == "properties":
            written[key] = {name: _written_out(field, definitions) for name, field in value.items()}
        elif key in ("anyOf", "oneOf", "prefixItems"):
            written[key] = [_written_out(member, definitions) for member in value]
        elif key not in ("$ref", *_NOT_FOR_A_MODEL):
            written[key] = _written_out(value, definitions) if isinstance(value, dict) else value
    return written


def _hintable(field: Schema) -> Schema:
    return {
        key: _hintable(field[key]) if key == "items" else field[key]
        for key in _IN_A_TYPE_HINT
        if key in field
    }


def _unguarded(field: Schema) -> Schema:
    """Limits on length only guard the server, and are not worth their words."""
    return {k: _unguarded(v) if k == "items" else v for k, v in field.items() if k not in _GUARDS}
