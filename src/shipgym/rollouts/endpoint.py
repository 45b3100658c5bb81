"""Plays a model behind an endpoint, and keeps its conversation in a form that providers accept."""

import json
from typing import Any

from openai import AsyncOpenAI

from shipgym.core.actions import UNREADABLE, EpisodeAction
from shipgym.core.replies import read_action, read_tool_call, text_of
from shipgym.core.tool_session import ToolSession
from shipgym.core.tools import ONE_AT_A_TIME as ONE_AT_A_TIME
from shipgym.core.tools import opening, tool_schemas
from shipgym.rollouts.chat import Message, encodable
from shipgym.rollouts.completions import Endpoint, OutOfContext
from shipgym.rollouts.completions import connect as connect
from shipgym.rollouts.episode import Agent
from shipgym.rollouts.log import Sampling

BEGIN = "Begin."
NOTHING_SAID = "(No reply.)"
# Providers ask for a model's reasoning back, under the name that they gave it.
REASONING = ("reasoning_content", "reasoning", "reasoning_details")


class ModelPolicy(Agent):
    """One episode's conversation. Nothing ever plays in the model's place.

    Call it with each observation, or let `play` give it an episode, whose verbs it then takes.
    """

    tokens: int

    def __init__(
        self,
        client: AsyncOpenAI,
        model: str,
        action_cls: type[EpisodeAction],
        sampling: Sampling,
        tokens: int = 0,
        endpoint: Endpoint | None = None,
    ) -> None:
        super().__init__()
        self.action_cls, self.sampling, self.tokens = action_cls, sampling, tokens
        self._endpoint = endpoint or Endpoint(client, model)
        self._briefing = ""
        self._turns: list[list[Message]] = []

    async def take_turn(self, episode: ToolSession) -> None:
        self.action_cls = episode.action_cls
        await episode.step_async(await self(episode.result))

    async def __call__(self, seen: Any) -> dict[str, Any]:
        if not self.mishaps["out_of_context"]:
            self._hear(seen.text)
            try:
                choice, tokens = await self._endpoint.complete(self._request())
            except OutOfContext:
                self.mishaps["out_of_context"] = 1
            else:
                self.tokens += tokens
                return self._read(encodable(choice["message"]), choice.get("finish_reason"))
        return self.action_cls.unreadable("The model is out of context.")

    def _hear(self, text: str) -> None:
        if self._turns:
            self._turns[-1][-1]["content"] += text
        else:
            self._briefing = opening(self.action_cls, text, self.sampling.mode)

    def _request(self) -> dict[str, Any]:
        sampling = self.sampling
        # A server that trims a long conversation drops the oldest user message, but never the system's.
        messages = [{"role": "system", "content": self._briefing}, {"role": "user", "content": BEGIN}]
        if sampling.no_system:
            messages = [{"role": "user", "content": self._briefing}]
        messages += [message for turn in self._turns[-(sampling.history or 0) :] for message in turn]
        request = sampling.model_dump(include={"temperature", "max_tokens"}, exclude_none=True)
        tools = {"tools": tool_schemas(self.action_cls)} if sampling.mode == "tools" else {}
        return request | (sampling.extra or {}) | {"messages": messages} | tools

    def _read(self, message: Message, finish_reason: str | None) -> dict[str, Any]:
        """The reply's action. Its turn is kept, with room for the result."""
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
            function = calls[0]["function"]
            action = read_tool_call(self.action_cls, function.get("name", ""), function.get("arguments"))
            self._turns.append(self._as_call(said, calls, action))
        else:
            action = read_action(self.action_cls, text, cut_off or filtered)
            self._turns.append(_as_text(said, NOTHING_SAID, ""))
        return action

    def _as_call(self, said: Message, calls: list[Message], action: dict[str, Any]) -> list[Message]:
        """Only a call that was played stays in the history, since servers reject a broken one there."""
        result, arguments = f"{ONE_AT_A_TIME}\n" if calls[1:] else "", dict(action)
        if UNREADABLE in arguments.get("metadata", {}):
            return _as_text(said, json.dumps(calls[0]["function"]), result)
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
