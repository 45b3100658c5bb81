"""Plays a model behind an OpenAI-compatible endpoint."""

import os
from typing import Any

from openai import AsyncOpenAI, OpenAIError

from shipgym.core.tool_session import ToolSession
from shipgym.errors import EnvironmentFault
from shipgym.rollouts.chat import Message, encodable
from shipgym.rollouts.episode import Agent
from shipgym.rollouts.log import Sampling

RETRIES = 4
TIMEOUT_SECONDS = 600


def connect(base_url: str | None) -> AsyncOpenAI:
    # Local servers want no key, but the client insists on one.
    key = os.environ.get("OPENAI_API_KEY") or "unused"
    return AsyncOpenAI(base_url=base_url, api_key=key, max_retries=RETRIES, timeout=TIMEOUT_SECONDS)


class ModelPolicy(Agent):
    """One episode's conversation. Nothing ever plays in the model's place."""

    tokens: int = 0

    def __init__(self, client: AsyncOpenAI, model: str, sampling: Sampling) -> None:
        super().__init__()
        self.client, self.model, self.sampling = client, model, sampling
        self._turns: list[list[Message]] = []

    async def take_turn(self, episode: ToolSession) -> None:
        reply = await self._ask(episode)
        self.replies.append(encodable(reply.model_dump(exclude_unset=True, warnings=False)))
        said: Message = {"role": "assistant", "content": encodable(reply.content or "")}
        call = reply.tool_calls[0] if reply.tool_calls else None
        if call is None or call.type != "function":
            heard = {"role": "user", "content": await episode.reply_async(reply.content or "")}
        else:
            heard = {
                "role": "user",
                "content": await episode.call_async(call.function.name, call.function.arguments),
            }
            # Only the call that was played stays in the history, and servers reject a broken one there.
            if "metadata" not in episode.actions[-1]:
                said["tool_calls"] = [call.model_dump(exclude_none=True)]
                heard |= {"role": "tool", "tool_call_id": call.id or ""}
        self._turns.append([said, heard])

    async def _ask(self, episode: ToolSession) -> Any:
        sampling = self.sampling
        remembered = self._turns[-sampling.history :] if sampling.history else self._turns
        request: dict[str, Any] = sampling.model_dump(
            include={"temperature", "max_tokens"}, exclude_none=True
        )
        opening = {"role": "user", "content": episode.briefing(sampling.mode)}
        request["messages"] = [opening, *(message for turn in remembered for message in turn)]
        if sampling.mode == "tools":
            request["tools"] = episode.tools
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
