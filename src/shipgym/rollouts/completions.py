"""Asks an OpenAI-compatible endpoint, and tells its failures apart."""

import asyncio
import os
import re
from time import monotonic
from typing import Any

from openai import APIStatusError, AsyncOpenAI, OpenAIError

from shipgym.errors import EnvironmentFault, ShipgymError
from shipgym.rollouts.episode import Hopeless
from shipgym.terminal import remarks

RETRIES = 4
TIMEOUT_SECONDS = 600
# The client's own retries end within seconds, and a rate limit can last a minute or an hour.
RATE_LIMIT_PAUSE_SECONDS = 15
RATE_LIMIT_PATIENCE_SECONDS = 3600

NEVER_GETS_BETTER = (401, 402, 403, 404)
# As OpenAI, vLLM, llama.cpp, SGLang, TGI, Anthropic and Gemini say it.
TOO_LONG = re.compile(
    r"context[ _](length|window|size)|maximum model length|(prompt|input) is too long"
    r"|input token count|tokens \+ `max_new_tokens`|too many (input )?tokens",
    re.IGNORECASE,
)


class OutOfContext(ShipgymError):
    """The conversation no longer fits the model. That is the model's result, and no outage."""


def connect(base_url: str | None) -> AsyncOpenAI:
    # Local servers want no key, but the client insists on one.
    key = os.environ.get("OPENAI_API_KEY") or "unused"
    return AsyncOpenAI(base_url=base_url, api_key=key, max_retries=RETRIES, timeout=TIMEOUT_SECONDS)


class Endpoint:
    """Shared by a run's episodes. It works with plain JSON, since servers depart from OpenAI's types."""

    def __init__(self, client: AsyncOpenAI, model: str) -> None:
        self._client, self._model = client, model
        self._renamed: dict[str, str] = {}
        self._told_of_limit = False

    async def complete(self, request: dict[str, Any]) -> tuple[dict[str, Any], int]:
        """The first choice, and the tokens that were used."""
        patience_ends = monotonic() + RATE_LIMIT_PATIENCE_SECONDS
        while True:
            body = {self._renamed.get(name, name): value for name, value in request.items()}
            try:
                return self._read(
                    await self._client.post(
                        "/chat/completions", body={"model": self._model, **body}, cast_to=object
                    )
                )
            except APIStatusError as error:
                if (
                    error.status_code == 429
                    and error.code != "insufficient_quota"
                    and monotonic() < patience_ends
                ):
                    await self._wait_out_limit()
                elif (
                    error.code == "unsupported_parameter"
                    and error.param == "max_tokens"
                    and "max_tokens" in body
                ):
                    self._renamed["max_tokens"] = "max_completion_tokens"
                else:
                    raise self._failure(
                        error.status_code, f"status {error.status_code}: {error.body}"
                    ) from None
            except (OpenAIError, ValueError) as error:
                raise self._failure(None, str(error)) from None

    def _read(self, answer: Any) -> tuple[dict[str, Any], int]:
        match answer:
            case {"choices": [{"message": dict()} as choice, *_]} if choice.get("finish_reason") != "error":
                usage = answer.get("usage") or {}
                parts = (usage.get("prompt_tokens") or 0) + (usage.get("completion_tokens") or 0)
                return choice, usage.get("total_tokens") or parts
            case {"error": error} | {"choices": [{"error": error}, *_]}:
                raise self._failure(400, str(error))  # Some gateways send these with status 200.
        raise EnvironmentFault("The endpoint's answer is not a chat completion.")

    async def _wait_out_limit(self) -> None:
        if not self._told_of_limit:
            self._told_of_limit = True
            remarks.print(
                "The endpoint is limiting our rate, so the run waits. A lower --concurrency may help."
            )
        await asyncio.sleep(RATE_LIMIT_PAUSE_SECONDS)

    def _failure(self, status: int | None, said: str) -> ShipgymError:
        if status in (400, 413, 422, 500) and TOO_LONG.search(said):
            return OutOfContext()
        # Endpoints like to quote the key that they refuse.
        for secret in filter(None, (os.environ.get("OPENAI_API_KEY"), self._client.base_url.password)):
            said = said.replace(secret, "[secret]")
        kind = Hopeless if status in (*NEVER_GETS_BETTER, 429) else EnvironmentFault
        return kind(f"The endpoint failed: {' '.join(said.split())[:300]}")
