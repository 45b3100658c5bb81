"""A form for each verb, so that every legal action can be reached whatever the board offers."""

from dataclasses import dataclass
from typing import Any

from shipgym.core.actions import EpisodeAction, Verb
from shipgym.core.html import render
from shipgym.core.tools import tool_schemas

LONGEST_LINE = 1_000
"""A field that may be longer gets several lines."""


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    """How the page's script reads it."""
    required: bool
    schema: dict[str, Any]

    @property
    def has_lines(self) -> bool:
        is_long: bool = self.schema.get("maxLength", LONGEST_LINE + 1) > LONGEST_LINE
        return self.kind == "json" or (self.kind in ("text", "verbatim") and is_long)


def verb_forms(action_cls: type[EpisodeAction]) -> str:
    forms = []
    for tool in (tool["function"] for tool in tool_schemas(action_cls)):
        verb, schemas = action_cls.verbs[tool["name"]], tool["parameters"]["properties"]
        fields = [
            Field(key, _kind(key, schema, verb), key in verb.required, schema)
            for key, schema in schemas.items()
        ]
        forms.append((tool["name"], tool["description"], fields))
    return render(__package__, "forms.html", forms=forms)


def _kind(name: str, schema: dict[str, Any], verb: Verb) -> str:
    match schema.get("type"):
        case "string":
            return "verbatim" if name in (*verb.required, *verb.may_be_empty) else "text"
        case "integer" | "number":
            return "number"
        case "array" if schema["items"].get("type") == "string":
            return "list"
    return "json"
