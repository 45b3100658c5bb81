"""What every Shipgym client adds to OpenEnv's. Each generated client carries a copy of this file."""

import asyncio
from collections.abc import Awaitable, Mapping
from typing import Any, Generic, Self, TypeVar, cast

from openenv.core.client_types import StepResult
from openenv.core.sync_client import SyncEnvClient
from pydantic import BaseModel
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from shipgym.packaging.guarded import GuardedClient

ActionT = TypeVar("ActionT", bound=BaseModel)
ObservationT = TypeVar("ObservationT", bound=BaseModel)
StateT = TypeVar("StateT", bound=BaseModel)


class ServerError(RuntimeError):
    """The server answered with an error. `errors` lists each invalid field, and `fault` says that the
    server failed, where otherwise it refused."""

    def __init__(
        self,
        message: str,
        code: str = "UNKNOWN",
        errors: list[dict[str, Any]] | None = None,
        fault: bool = False,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.errors = errors or []
        self.fault = fault


class EpisodeLostError(ConnectionError):
    """The connection that held the episode is gone. `reset` starts a new one."""


class Connection(GuardedClient[ActionT, ObservationT, StateT], Generic[ActionT, ObservationT, StateT]):
    """Use it with `async with`, or with `with` (or `.sync()`) for blocking calls."""

    action_cls: type[ActionT]
    observation_cls: type[ObservationT]
    state_cls: type[StateT]

    def __init__(
        self, base_url: str | None = None, *args: Any, token: str | None = None, **kwargs: Any
    ) -> None:
        """`token` is the server's. It defaults to the one that a provider is given, then to SHIPGYM_TOKEN."""
        # A loop that is blocked by `model.generate` reads its pongs late, which is no reason to hang up.
        kwargs.setdefault("websocket_ping_timeout_s", None)
        super().__init__(base_url, *args, token=token, **kwargs)
        self._episode_socket: object = None

    def reset(self, **kwargs: Any) -> Awaitable[StepResult[ObservationT]]:
        return cast("Awaitable[StepResult[ObservationT]]", super().reset(**kwargs))

    def step(self, action: ActionT | Mapping[str, Any], **kwargs: Any) -> Awaitable[StepResult[ObservationT]]:
        return cast("Awaitable[StepResult[ObservationT]]", super().step(cast("ActionT", action), **kwargs))

    def state(self) -> Awaitable[StateT]:
        return cast("Awaitable[StateT]", super().state())

    def sync(self) -> SyncEnvClient[ActionT, ObservationT, StateT]:
        return super().sync()

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        return self

    def __enter__(self) -> SyncEnvClient[ActionT, ObservationT, StateT]:  # type: ignore[override]
        return self.sync().connect()

    def __exit__(self, *exception: object) -> None:
        self.sync().close()

    def _step_payload(self, action: ActionT | Mapping[str, Any]) -> dict[str, Any]:
        if isinstance(action, BaseModel):
            return action.model_dump(mode="json", exclude_defaults=True)
        return dict(action)

    def _parse_result(self, payload: dict[str, Any]) -> StepResult[ObservationT]:
        envelope = {"reward": payload["reward"], "done": payload["done"]}
        observation = self.observation_cls.model_validate(payload["observation"] | envelope)
        return StepResult(observation, **envelope)

    def _parse_state(self, payload: dict[str, Any]) -> StateT:
        return self.state_cls.model_validate(payload)

    async def _send_and_receive(self, message: dict[str, Any]) -> dict[str, Any]:
        # OpenEnv would reconnect here in silence, and step an environment that was never reset.
        if message["type"] != "reset" and self._episode_socket and not self._still_connected():
            reason = getattr(self._episode_socket, "close_reason", None) or "Its connection has closed."
            raise EpisodeLostError(f"The episode was lost. {reason} Call reset to start another.")
        try:
            response = await super()._send_and_receive(message)
        except ConnectionClosed as error:
            raise EpisodeLostError(f"The episode was lost: {error}. Call reset to start another.") from error
        except TimeoutError as error:
            raise EpisodeLostError(
                f"The episode was lost: no answer came in {self._message_timeout:g} s. "
                "Call reset to start another."
            ) from error
        if message["type"] == "reset":
            self._episode_socket = self._ws
        return response

    async def _receive(self) -> dict[str, Any]:
        response = await super()._receive()
        if response.get("type") == "error":
            data = response["data"]
            raise ServerError(data["message"], data["code"], data.get("errors"), data.get("fault", False))
        return response

    def _still_connected(self) -> bool:
        return (
            self._ws is not None
            and self._ws is self._episode_socket
            and self._ws.state is State.OPEN
            and self._ws_loop is asyncio.get_running_loop()
        )
