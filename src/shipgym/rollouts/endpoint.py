"""Plays a model behind an OpenAI-compatible endpoint."""

import os
from dataclasses import dataclass
from typing import Any

from openai import AsyncOpenAI, OpenAIError

from shipgym.core.models import EpisodeAction
from shipgym.errors import EnvironmentFault
from shipgym.rollouts.chat import Message, opening, read_action, read_tool_call, tool_schemas
from shipgym.rollouts.log import Sampling

RETRIES = 4
TIMEOUT_SECONDS = 600


def connect(base_url: str | None) -> AsyncOpenAI:
    # Local servers want no key, but the client insists on one.
    key = os.environ.get("OPENAI_API_KEY") or "unused"
    return AsyncOpenAI(base_url=base_url, api_key=key, max_retries=RETRIES, timeout=TIMEOUT_SECONDS)


@dataclass
class ModelPolicy:
    """One episode's conversation. Nothing ever plays in the model's place."""

    client: AsyncOpenAI
    model: str
    action_cls: type[EpisodeAction]
    sampling: Sampling
    tokens: int = 0

    def __post_init__(self) -> None:
        self._opening: Message | None = None
        self._turns: list[list[Message]] = []

    async def __call__(self, seen: Any) -> dict[str, Any]:
        self._hear(seen.text)
        reply = await self._ask()
        said: Message = {"role": "assistant", "content": _encodable(reply.content or "")}
        self._turns.append([said])
        call = reply.tool_calls[0] if reply.tool_calls else None
        if call is None or call.type != "function":
            return read_action(self.action_cls, reply.content or "")
        action = read_tool_call(self.action_cls, call.function.name, call.function.arguments)
        # Only the call that was played stays in the history, and servers reject a broken one there.
        if "metadata" not in action:
            said["tool_calls"] = [call.model_dump(exclude_none=True)]
        return action

    def _hear(self, text: str) -> None:
        if self._opening is None:
            self._opening = {"role": "user", "content": opening(self.action_cls, text, self.sampling.mode)}
        elif calls := self._turns[-1][0].get("tool_calls"):
            self._turns[-1].append({"role": "tool", "tool_call_id": calls[0].get("id", ""), "content": text})
        else:
            self._turns[-1].append({"role": "user", "content": text})

    async def _ask(self) -> Any:
        sampling = self.sampling
        remembered = self._turns[-sampling.history :] if sampling.history else self._turns
        request: dict[str, Any] = sampling.model_dump(
            include={"temperature", "max_tokens"}, exclude_none=True
        )
        request["messages"] = [self._opening, *(message for turn in remembered for message in turn)]
        if sampling.mode == "tools":
            request["tools"] = tool_schemas(self.action_cls)
        try:
            response = await self.client.chat.completions.create(model=self.model, **request)
        except OpenAIError as error:
            raise EnvironmentFault(f"The endpoint failed: {self._without_secrets(str(error))}") from None
        if not getattr(response, "choices", None):
            raise EnvironmentFault("The endpoint's answer is not a chat completion.")
        self.tokens += response.usage.total_tokens if response.usage else 0
        return response.choices[0].message

    def _without_secrets(self, text: str) -> str:
        """Endpoints like to quote the key that they refuse."""
        for secret in filter(None, (os.environ.get("OPENAI_API_KEY"), self.client.base_url.password)):
            text = text.replace(secret, "[secret]")
        return " ".join(text.split())[:300]


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
