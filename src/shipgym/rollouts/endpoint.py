"""Plays a model behind an endpoint, and keeps its conversation in a form that providers accept."""

import json
from typing import Any

from shipgym.core.actions import UNREADABLE
from shipgym.core.replies import read_action, text_of
from shipgym.core.tool_session import ToolSession
from shipgym.rollouts.chat import Message, encodable
from shipgym.rollouts.completions import Endpoint, OutOfContext
from shipgym.rollouts.completions import connect as connect
from shipgym.rollouts.episode import Agent
from shipgym.rollouts.log import Sampling

BEGIN = "Begin."
NOTHING_SAID = "(No reply.)"
ONE_AT_A_TIME = "Only your first call was played."
# Providers ask for a model's reasoning back, under the name that they gave it.
REASONING = ("reasoning_content", "reasoning", "reasoning_details")


class ModelPolicy(Agent):
    """Nothing ever plays in the model's place."""

    tokens: int = 0

    def __init__(self, endpoint: Endpoint, sampling: Sampling) -> None:
        super().__init__()
        self._endpoint, self._sampling = endpoint, sampling
        self._turns: list[list[Message]] = []

    async def take_turn(self, episode: ToolSession) -> None:
        if not self.mishaps["out_of_context"]:
            try:
                choice, tokens = await self._endpoint.complete(self._request(episode))
            except OutOfContext:
                self.mishaps["out_of_context"] = 1
            else:
                self.tokens += tokens
                return await self._play(episode, encodable(choice["message"]), choice.get("finish_reason"))
        await episode.step_async(episode.action_cls.unreadable("The model is out of context."))
        return None

    def _request(self, episode: ToolSession) -> dict[str, Any]:
        sampling = self._sampling
        briefing = episode.briefing(sampling.mode)
        # A server that trims a long conversation drops the oldest user message, but never the system's.
        messages = [{"role": "system", "content": briefing}, {"role": "user", "content": BEGIN}]
        if sampling.no_system:
            messages = [{"role": "user", "content": briefing}]
        messages += [message for turn in self._turns[-(sampling.history or 0) :] for message in turn]
        request = sampling.model_dump(include={"temperature", "max_tokens"}, exclude_none=True)
        tools = {"tools": episode.tools} if sampling.mode == "tools" else {}
        return request | (sampling.extra or {}) | {"messages": messages} | tools

    async def _play(self, episode: ToolSession, message: Message, finish_reason: str | None) -> None:
        self.replies.append(message | ({"finish_reason": finish_reason} if finish_reason else {}))
        cut_off = finish_reason in ("length", "max_tokens", "model_length")
        filtered = finish_reason == "content_filter" or bool(message.get("refusal"))
        calls = [call for call in message.get("tool_calls") or [] if call.get("function")]
        self.mishaps.update(cut_off=cut_off, filtered=filtered, dropped_calls=len(calls[1:]))
        text = text_of(message.get("content"))
        said = {"role": "assistant", "content": text} | {
            key: message[key] for key in REASONING if message.get(key)
        }
        if calls:
            self._turns.append(await self._play_call(episode, said, calls))
        else:
            result = await episode.step_async(read_action(episode.action_cls, text, cut_off or filtered))
            self._turns.append(_as_text(said, NOTHING_SAID, result))

    async def _play_call(self, episode: ToolSession, said: Message, calls: list[Message]) -> list[Message]:
        """Only a call that was played stays in the history, since servers reject a broken one there."""
        function = calls[0]["function"]
        result = await episode.call_async(function.get("name", ""), function.get("arguments"))
        result = f"{ONE_AT_A_TIME}\n{result}" if calls[1:] else result
        arguments = dict(episode.actions[-1])
        if UNREADABLE in arguments.get("metadata", {}):
            return _as_text(said, json.dumps(function), result)
        played = {"name": arguments.pop("action_type"), "arguments": json.dumps(arguments)}
        call_id = calls[0].get("id") or f"call{len(self._turns):05}"
        call = calls[0] | {"id": call_id, "type": "function", "function": played}
        return [
            said | {"content": said["content"] if said["content"].strip() else None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call_id, "content": result},
        ]


def _as_text(said: Message, if_empty: str, result: str) -> list[Message]:
    content = said["content"] if said["content"].strip() else if_empty
    return [said | {"content": content}, {"role": "user", "content": result}]
