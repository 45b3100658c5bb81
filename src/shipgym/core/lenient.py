"""Reads actions as language models write them. Each generated client carries a copy of this file."""

import re
from functools import cache
from typing import Any, get_args, get_origin

from openenv.core.env_server.types import Action
from pydantic import ConfigDict, model_validator

_GAP = re.compile(r"[\s-]+")
_LIST_ITEM = re.compile(r"""[^\s,\[\]"'][^,\[\]"']*""")


class LenientAction(Action):
    """Accepts `"ASSIGN"`, `"3"`, `"null"` and `"T01, T02"` where only one thing can be meant."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        tidy, kinds = {}, _field_kinds(cls)
        for name, value in data.items():
            if name == "action_type" and isinstance(value, str):
                tidy[name] = _GAP.sub("_", value.strip().lower())
            elif name not in kinds:
                tidy[name] = value
            elif (read := _read(value, kinds[name])) is not None:
                tidy[name] = read
        return tidy


def _read(value: Any, kinds: frozenset[Any]) -> Any:
    if not isinstance(value, str):
        return value
    # In a text field, "None" and "" can be code, so they stay as they are.
    nothing = ("null",) if str in kinds else ("null", "none", "")
    if value.strip().lower() in nothing:
        return None
    if list in kinds:
        return [item.strip() for item in _LIST_ITEM.findall(value)]
    return value


@cache
def _field_kinds(model: type[Action]) -> dict[str, frozenset[Any]]:
    return {name: _kinds(field.annotation) for name, field in model.model_fields.items()}


def _kinds(annotation: Any) -> frozenset[Any]:
    members = [annotation, *get_args(annotation)] if type(None) in get_args(annotation) else [annotation]
    bare = [get_args(member)[0] if hasattr(member, "__metadata__") else member for member in members]
    return frozenset(get_origin(member) or member for member in bare)
