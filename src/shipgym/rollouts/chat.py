"""An episode as a chat, for fine-tuning."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from shipgym.core.actions import UNREADABLE, EpisodeAction
from shipgym.core.replies import read_action, read_tool_call
from shipgym.core.tools import Mode, hinted_schemas, opening, tool_schemas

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
        {"messages": messages, "tools": hinted_schemas(action_cls)}
        if mode == "tools"
        else {"messages": messages}
    )
