"""An episode as a chat, for fine-tuning."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from shipgym.core.actions import UNREADABLE, EpisodeAction
from shipgym.core.replies import call_of, read_action, read_tool_call, text_of
from shipgym.core.tools import ONE_AT_A_TIME, Mode, hinted_schemas, opening, tool_schemas

__all__ = [
    "Message",
    "Mode",
    "encodable",
    "opening",
    "read_action",
    "read_tool_call",
    "tool_schemas",
    "transcript",
]

Message = dict[str, Any]


def encodable(written: Any) -> Any:
    """Without the lone surrogates that a model can write, and that no file or request can hold."""
    return json.loads(json.dumps(written, ensure_ascii=False).encode(errors="replace"))


def transcript(
    action_cls: type[EpisodeAction],
    texts: Sequence[str],
    actions: Sequence[Mapping[str, Any]],
    mode: Mode,
    replies: Sequence[Message] | None = None,
) -> dict[str, Any]:
    """One episode in the conversational form that TRL's `SFTTrainer` takes. It ends with the last reply.

    `replies` are the model's own. A script wrote none, so its actions stand in for them.
    """
    said = [*map(as_written, replies)] if replies else [_as_reply(action, mode) for action in actions]
    messages: list[Message] = [{"role": "user", "content": opening(action_cls, texts[0], mode)}]
    # A model that ran out of context has fewer replies than the episode has steps.
    for reply, text in zip(said, texts[1:], strict=False):
        messages.append(reply)
        if calls := reply.get("tool_calls"):
            notice = f"{ONE_AT_A_TIME}\n" if calls[1:] else ""
            messages.append({"role": "tool", "name": calls[0]["function"]["name"], "content": notice + text})
        else:
            messages.append({"role": "user", "content": text})
    return {"messages": messages[:-1]} | ({"tools": hinted_schemas(action_cls)} if mode == "tools" else {})


def as_written(reply: Message) -> Message:
    """In the form that chat templates take: reasoning under one name, and arguments as objects."""
    message: Message = {
        "role": "assistant",
        "content": text_of(reply.get("content")) or reply.get("refusal") or "",
    }
    if reasoning := _reasoning(reply):
        message["reasoning_content"] = reasoning
    functions = [call["function"] for call in reply.get("tool_calls") or [] if call.get("function")]
    calls = [_call(function.get("name", ""), _arguments(function.get("arguments"))) for function in functions]
    if any(call["function"]["arguments"] is None for call in calls):
        return message | {"content": message["content"] + "\n".join(map(json.dumps, functions))}
    return message | ({"tool_calls": calls} if calls else {})


def _reasoning(reply: Message) -> str:
    if plain := reply.get("reasoning_content") or reply.get("reasoning"):
        return text_of(plain)
    content = reply["content"] if isinstance(reply.get("content"), list) else []
    thoughts = [part.get("thinking") for part in content if isinstance(part, dict)]
    details = [part.get("text") for part in reply.get("reasoning_details") or [] if isinstance(part, dict)]
    return "".join(map(text_of, [*thoughts, *details]))


def _arguments(written: Any) -> dict[str, Any] | None:
    action = call_of("", written)
    return action and {key: value for key, value in action.items() if key != "action_type"}


def _as_reply(action: Mapping[str, Any], mode: Mode) -> Message:
    if UNREADABLE in action.get("metadata", {}):
        return {"role": "assistant", "content": ""}
    if mode == "json":
        return {"role": "assistant", "content": json.dumps(action)}
    return {
        "role": "assistant",
        "content": "",
        "tool_calls": [_call(action["action_type"], _arguments(action))],
    }


def _call(name: str, arguments: dict[str, Any] | None) -> Message:
    return {"type": "function", "function": {"name": name, "arguments": arguments}}
