"""Turns what a model wrote into an action. Whatever cannot be read will cost a step."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from shipgym.core.actions import EpisodeAction, PlainAction
from shipgym.errors import explain

MAX_OBJECTS_TRIED = 1_000
NO_ACTION = "Your reply held no action. Send exactly one."

_THINKS = r"<(?:think|thinking|thought|reasoning)>|\[THINK\]|<\|channel\|>analysis"
_STOPS_THINKING = re.compile(
    r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]|<\|channel\|>(?:final|commentary)"
)
# Tool calls that an endpoint passed on as text, as Qwen, Llama and Mistral write them.
_NAMES_A_TOOL = r"<function=(?P<tagged>[\w.-]+)>|\[TOOL_CALLS\](?P<marked>[\w.-]+)\[ARGS\]"
_MARK = re.compile(
    rf'(?P<object>\{{\s*")|(?P<thinks>{_THINKS})|(?P<stops>{_STOPS_THINKING.pattern})|{_NAMES_A_TOOL}'
)
_PARAMETER = re.compile(r"\s*<parameter=(\w+)>\n?(.*?)\n?</parameter>", re.DOTALL)
_BEGINS_AN_ACTION = re.compile(r'\{[^{}]{0,2000}?"(action_type|arguments|parameters)"')
_ONLY_A_WRAPPER = re.compile(r"\s*(```\w*|<tool_call>|<\|message\|>)?\s*")
_DECODER = json.JSONDecoder(strict=False)


def read_action(action_cls: type[EpisodeAction], reply: Any, cut_off: bool = False) -> dict[str, Any]:
    """An action from a model, a mapping, text or a message's list of parts."""
    if isinstance(reply, BaseModel):
        reply = reply.model_dump(exclude_defaults=True)
    elif isinstance(reply, str | list):
        text = text_of(reply)
        reply = _answer_in(text, action_cls.verbs, cut_off)
        if reply is None and issubclass(action_cls, PlainAction):
            reply = action_cls.from_line(_first_line(text))
    if not isinstance(reply, Mapping):
        return action_cls.unreadable(NO_ACTION)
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
    if (call := call_of(name, arguments)) is None:
        return action_cls.unreadable("The tool's arguments were not a JSON object.")
    return read_action(action_cls, call)


def text_of(content: Any) -> str:
    """A message's content, without the parts that are thinking or pictures."""
    parts = content if isinstance(content, list) else [content]
    texts = [p.get("text") if isinstance(p, dict) and p.get("type", "text") == "text" else p for p in parts]
    return "".join(text for text in texts if isinstance(text, str))


def _first_line(text: str) -> str:
    """Of the answer. The first, because a small model runs on after it."""
    answer = re.split(_THINKS, _STOPS_THINKING.split(text)[-1])[0]
    return next((line for line in answer.splitlines() if line.strip() and not line.startswith("```")), "")


def call_of(name: object, arguments: Any) -> dict[str, Any] | None:
    """A tool call as an action that is not yet checked. None, if its arguments are no object."""
    # Twice, because some servers encode the arguments once more than they should.
    for _ in range(2):
        with suppress(ValueError, RecursionError):
            arguments = (
                _DECODER.decode(arguments.strip() or "null") if isinstance(arguments, str) else arguments
            )
    if arguments in (None, []):
        arguments = {}
    verb = str(name).removeprefix("functions.")
    return {**arguments, "action_type": verb} if isinstance(arguments, Mapping) else None


def _answer_in(text: str, verbs: Collection[str], cut_off: bool) -> Mapping[str, Any] | None:
    """The last action outside any thinking, as models weigh others first; but the first of tagged calls."""
    found, at, answer_starts, settled = None, 0, 0, False
    for _ in range(MAX_OBJECTS_TRIED):
        if not (mark := _MARK.search(text, at)):
            return found
        at = mark.end()
        if mark["thinks"]:
            if not (stop := _STOPS_THINKING.search(text, at)):
                return found
            at = answer_starts = stop.end()
        elif mark["stops"]:  # The chat template began the thinking, so all before this was a draft.
            found, answer_starts, settled = None, at, False
        else:
            action, at = _object_at(text, mark.start(), verbs) if mark["object"] else _named_call(text, mark)
            if settled or (action is None and not _BEGINS_AN_ACTION.match(text, mark.start())):
                continue
            # A reply that was cut off may be thinking to its end, unless it opened with its answer.
            is_answer = not cut_off or _ONLY_A_WRAPPER.fullmatch(text, answer_starts, mark.start())
            is_tagged = not mark["object"] or text[: mark.start()].rstrip().endswith("<tool_call>")
            found = action if is_answer else None
            settled = found is not None and (cut_off or is_tagged)
    return None


def _object_at(text: str, start: int, verbs: Collection[str]) -> tuple[Mapping[str, Any] | None, int]:
    """The action that starts here, and where to read on: after it, or else inside whatever this is."""
    with suppress(ValueError, RecursionError):
        value, end = _DECODER.raw_decode(text, start)
        if "action_type" in value:
            return value, end
        given = [value[key] for key in ("arguments", "parameters", "input") if key in value]
        if "name" in value and (given or (len(value) == 1 and str(value["name"]) in verbs)):
            return call_of(value["name"], given[0] if given else None), end
    return None, start + 1


def _named_call(text: str, mark: re.Match[str]) -> tuple[Mapping[str, Any] | None, int]:
    name, arguments, at = mark["tagged"] or mark["marked"], {}, mark.end()
    while parameter := _PARAMETER.match(text, at):
        arguments[parameter[1]], at = parameter[2], parameter.end()
    rest = text[at:].lstrip()
    if rest.startswith("</function>"):
        return call_of(name, arguments), at
    with suppress(ValueError, RecursionError):
        value, length = _DECODER.raw_decode(rest)
        return call_of(name, value), len(text) - len(rest) + length
    return None, at
