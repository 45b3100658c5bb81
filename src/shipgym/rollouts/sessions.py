"""One way to drive an environment, whether it is in this process or behind a URL."""

from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any, Protocol

import httpx

from shipgym.core.registry import AnyEnvironment, EnvironmentSpec
from shipgym.errors import UsageError
from shipgym.serving.settings import ServerSettings


class Session(Protocol):
    async def reset(self, **options: Any) -> Any: ...

    async def step(self, action: Mapping[str, Any]) -> Any: ...


class LocalSession:
    def __init__(self, environment: AnyEnvironment) -> None:
        self.environment = environment

    async def reset(self, **options: Any) -> Any:
        return await self.environment.reset_async(**options)

    async def step(self, action: Mapping[str, Any]) -> Any:
        return await self.environment.step_async(dict(action))


class RemoteSession:
    def __init__(self, client: Any) -> None:
        self.client = client
        self.lost = False
        """Whether the latest call failed to reach the server."""

    async def reset(self, **options: Any) -> Any:
        return await self._observe(self.client.reset(**options))

    async def step(self, action: Mapping[str, Any]) -> Any:
        return await self._observe(self.client.step(action))

    async def _observe(self, call: Awaitable[Any]) -> Any:
        self.lost = False
        try:
            return (await call).observation
        except ConnectionError:
            self.lost = True
            raise


def client_class(spec: EnvironmentSpec) -> Any:
    return getattr(import_module(spec.client_package), f"{spec.class_prefix}Env")


@asynccontextmanager
async def remote_session(spec: EnvironmentSpec, url: str) -> AsyncIterator[RemoteSession]:
    """A session through the generated client. It connects at its first reset, and again after a loss."""
    client = client_class(spec)(url)
    try:
        yield RemoteSession(client)
    finally:
        await client.close()


def served_version(spec: EnvironmentSpec, url: str) -> str:
    """The version behind a URL, once it is known to serve this environment."""
    token = ServerSettings().token
    try:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = httpx.get(f"{url.rstrip('/')}/metadata", headers=headers, timeout=30)
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise PermissionError(f"{url} needs its token in SHIPGYM_TOKEN.")
        metadata = response.raise_for_status().json()
        name, version = metadata["name"], str(metadata["version"])
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError) as error:
        raise UsageError(f"No environment answers at {url}: {str(error).splitlines()[0]}") from None
    if name != spec.name:
        raise UsageError(f"{url} serves {name}, not {spec.name}.")
    return version


def common_version(spec: EnvironmentSpec, urls: Sequence[str]) -> str:
    versions = {served_version(spec, url) for url in urls}
    if len(versions) > 1:
        raise UsageError(f"The servers have different versions: {', '.join(sorted(versions))}.")
    return versions.pop()
