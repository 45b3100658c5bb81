"""The servers that a run plays on, and what they say of their tasks."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import httpx
from pydantic import TypeAdapter

from shipgym.core.listing import Listing, listing
from shipgym.core.registry import EnvironmentSpec, environment_names, load_spec
from shipgym.core.sessions import ServedSession, Session, client_class
from shipgym.core.settings import Settings
from shipgym.errors import UsageError
from shipgym.serving.credentials import is_this_machine, request_headers, usual_token

LocalSession = Session


class RemoteSession(ServedSession):
    """Through a generated client that the caller has made."""

    def __init__(self, client: Any, spec: EnvironmentSpec | None = None) -> None:
        specs = map(load_spec, environment_names())
        spec = spec or next(spec for spec in specs if isinstance(client, client_class(spec)))
        super().__init__(spec.environment(), lambda url: client, client.base_url)
        self.client = client


@asynccontextmanager
async def remote_session(spec: EnvironmentSpec, url: str) -> AsyncIterator[RemoteSession]:
    """A session through the generated client. It connects at its first reset, and again after a loss."""
    session = RemoteSession(client_class(spec)(url), spec)
    try:
        yield session
    finally:
        await session.client.close()


def served_name(url: str) -> str:
    return str(_metadata(url)["name"])


def served_version(spec: EnvironmentSpec, url: str) -> str:
    """The environment's version behind a URL, once it is known to serve this environment."""
    metadata = _metadata(url)
    if metadata["name"] != spec.name:
        raise UsageError(f"{url} serves {metadata['name']}, not {spec.name}.")
    return str(metadata["version"])


def common_version(spec: EnvironmentSpec, urls: Sequence[str]) -> str:
    versions = {served_version(spec, url) for url in urls}
    if len(versions) > 1:
        raise UsageError(f"The servers have different versions: {', '.join(sorted(versions))}.")
    return versions.pop()


def served_listing(
    spec: EnvironmentSpec, settings: Settings, urls: Sequence[str], named: Sequence[str] = ()
) -> Listing:
    """The tasks of these servers, which must agree on every one that they share, or else of this process."""
    first, *others = [_listing_at(spec, settings, url, named) for url in urls] or [
        listing(spec.environment(settings))
    ]
    played = {task.task_name: (task.version, task.data) for task in first.tasks}
    for task in (task for other in others for task in other.tasks):
        if played.get(task.task_name) not in (None, (task.version, task.data)):
            raise UsageError(f"The servers have different versions or data for {task.task_name}.")
    return first if all(other.python == first.python for other in others) else replace(first, python=None)


def _listing_at(spec: EnvironmentSpec, settings: Settings, url: str, named: Sequence[str]) -> Listing:
    version = served_version(spec, url)
    if catalogue := _get(url, "catalogue"):
        return TypeAdapter(Listing).validate_python(catalogue)
    # A server of an earlier release lists no tasks, and has one version for them all.
    ours = listing(spec.environment(settings)).tasks
    guessed = [*(replace(ours[0], task_name=name, data=None) for name in named), *ours]
    return Listing(None, [replace(task, version=version) for task in guessed])


def _metadata(url: str) -> dict[str, Any]:
    if not {"name", "version"} <= (metadata := _get(url, "metadata")).keys():
        raise UsageError(f"No environment answers at {url}.")
    return metadata


def _get(url: str, route: str) -> dict[str, Any]:
    """Empty if there is no such route."""
    try:
        response = httpx.get(
            f"{url.rstrip('/')}/{route}",
            headers=request_headers(url, usual_token()),
            trust_env=not is_this_machine(url),
            timeout=30,
        )
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise PermissionError(f"{url} needs its token in SHIPGYM_TOKEN.")
        return (
            {} if response.status_code == httpx.codes.NOT_FOUND else dict(response.raise_for_status().json())
        )
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError) as error:
        raise UsageError(f"No environment answers at {url}: {str(error).splitlines()[0]}") from None
