"""One way to drive an environment, whether it is in this process or behind a URL."""

from collections.abc import Awaitable, Mapping
from importlib import import_module
from typing import Any

from shipgym.core.registry import AnyEnvironment, EnvironmentSpec


class Session:
    """Plays in this process. A pickled copy holds no episode."""

    def __init__(self, environment: AnyEnvironment) -> None:
        self.environment = environment

    async def reset(self, **options: Any) -> Any:
        return await self.environment.reset_async(**options)

    async def step(self, action: Mapping[str, Any]) -> Any:
        return await self.environment.step_async(dict(action))

    async def close(self) -> None:
        """A later `reset` opens it again."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"environment": type(self.environment)(self.environment.settings)}


class ServedSession(Session):
    """Plays through the generated client. Its own `environment` only tells it each task's verbs."""

    def __init__(self, environment: AnyEnvironment, client_cls: Any, url: str) -> None:
        super().__init__(environment)
        self._client_cls, self._url = client_cls, url
        self._client: Any = None
        self.lost = False
        """Whether the latest call failed to reach the server."""

    async def reset(self, **options: Any) -> Any:
        self._client = self._client or self._client_cls(self._url)
        return await self._observe(self._client.reset(**options))

    async def step(self, action: Mapping[str, Any]) -> Any:
        return await self._observe(self._client.step(action))

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_client": None}

    async def _observe(self, call: Awaitable[Any]) -> Any:
        self.lost = False
        try:
            return (await call).observation
        except ConnectionError:
            self.lost = True
            raise


def client_class(spec: EnvironmentSpec) -> Any:
    return getattr(import_module(spec.client_package), f"{spec.class_prefix}Env")
