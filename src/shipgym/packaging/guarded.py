"""How a client gets past a server's token. Each generated client carries a copy of this file."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self, TypeVar

from openenv.core.env_client import EnvClient
from websockets.asyncio.client import connect
from websockets.protocol import State

from shipgym.serving.credentials import (
    BLANK_TOKEN,
    TOKEN_VARIABLE,
    is_this_machine,
    request_headers,
    same_origin,
    usual_token,
)

ActionT = TypeVar("ActionT")
ObservationT = TypeVar("ObservationT")
StateT = TypeVar("StateT")


class GuardedClient(EnvClient[ActionT, ObservationT, StateT]):
    def __init__(
        self, base_url: str | None = None, *args: Any, token: str | None = None, **kwargs: Any
    ) -> None:
        super().__init__(base_url, *args, **kwargs)
        self._token = token or _variables_of(self._provider).get(TOKEN_VARIABLE) or usual_token()

    @classmethod
    def _bootstrap_container(cls, image: str, provider: Any = None, **options: Any) -> Self:
        token = _settle_token(provider, options)
        client = super()._bootstrap_container(image, provider, **options)
        client._token = token or client._token
        return client

    @classmethod
    def _bootstrap_env(cls, repo_id: str, *, provider: Any = None, **options: Any) -> Self:
        token = _settle_token(provider, options)
        client = super()._bootstrap_env(repo_id, provider=provider, **options)
        client._token = token or client._token
        return client

    def _create_session_client(self) -> Any:
        client: Any = super()._create_session_client()
        client._token = self._token
        return client

    async def _connect_async(self) -> Self:
        """As OpenEnv's, which has no way to keep a header from following a redirect."""
        loop = asyncio.get_running_loop()
        if self._ws is not None and self._ws.state is State.OPEN and self._ws_loop is loop:
            return self
        self._ws = self._ws_loop = None
        await self._drain_pending_close_tasks()
        try:
            self._start_provider_if_needed()
        except Exception:
            if not self._provider_cleanup_pending:
                with suppress(Exception):
                    await self.close()
            raise
        assert self._ws_url is not None
        try:
            self._ws = await _ConnectDiscreetly(
                self._ws_url,
                additional_headers=request_headers(self._ws_url, self._token, self._headers),
                proxy=None if is_this_machine(self._ws_url) else True,
                open_timeout=self._connect_timeout,
                max_size=self._max_message_size,
                ping_interval=self._websocket_ping_interval_s,
                ping_timeout=self._websocket_ping_timeout_s,
            )
        except Exception as error:
            await self.close()
            raise ConnectionError(f"Failed to connect to {self._ws_url}: {error}") from error
        self._ws_loop = loop
        return self


class _ConnectDiscreetly(connect):
    """Follows a redirect to another origin without its headers."""

    def process_redirect(self, exc: Exception) -> Exception | str:
        target = super().process_redirect(exc)
        if isinstance(target, str) and not same_origin(target, self.uri):
            self.additional_headers = None
        return target


def _settle_token(provider: Any, options: dict[str, Any]) -> str | None:
    """The token of a server that is about to be started. A `token` option is moved into its `env_vars`."""
    variables = options.get("env_vars")
    token: str | None = options.pop("token", None)
    if token is not None:
        options["env_vars"] = {**(variables or _variables_of(provider)), TOKEN_VARIABLE: token}
    elif variables:
        token = variables.get(TOKEN_VARIABLE)
    # The server would refuse it too, but a provider reports that only as a time-out.
    if token is not None and not token.strip():
        raise ValueError(BLANK_TOKEN)
    return token


def _variables_of(provider: Any) -> Mapping[str, str]:
    """OpenEnv's providers keep them under either name."""
    return getattr(provider, "env_vars", None) or getattr(provider, "_env_vars", None) or {}
