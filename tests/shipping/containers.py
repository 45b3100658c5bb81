"""Builds and runs images, and publishes their ports on loopback only."""

import time
from contextlib import contextmanager

import docker
import httpx
import pytest
from openenv.core.containers.runtime.providers import LocalDockerProvider

from shipgym.serving.server import listen
from support import eventually

# How OpenEnv's validator runs an image.
LOCKED_DOWN = {
    "read_only": True,
    "user": "65532:65532",
    "cap_drop": ["ALL"],
    "security_opt": ["no-new-privileges"],
    "pids_limit": 256,
    "mem_limit": "1g",
    "tmpfs": {"/tmp": "size=64m,mode=1777"},
}


def build(engine, folder, tag, arguments=None):
    try:
        engine.images.build(path=str(folder), tag=tag, buildargs=arguments, network_mode="host", rm=True)
    except docker.errors.BuildError as error:
        pytest.fail("".join(line.get("stream", "") for line in error.build_log) + str(error))
    return tag


@contextmanager
def started(engine, image, command=None, **options):
    container = engine.containers.create(image, command, **LOCKED_DOWN | options)
    try:
        container.start()
        yield container
    finally:
        print(container.logs().decode())  # pytest shows this when the test fails
        container.stop(timeout=10)
        container.remove(force=True)


@contextmanager
def serving(engine, image, port=8000, **options):
    """Yields a locked-down container and its URL, once it answers."""
    published = free_port()
    with started(engine, image, ports={port: ("127.0.0.1", published)}, **options) as container:
        url = f"http://127.0.0.1:{published}"
        eventually(lambda: answers(container, url), seconds=120)
        yield container, url


def output_of(engine, image, command, **options):
    with started(engine, image, command, **options) as container:
        status = container.wait()["StatusCode"]
        assert status == 0, f"it exited with {status}"
        return container.logs(stderr=False).decode()


def answers(container, url):
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        container.reload()
        assert container.status == "running", "the server stopped before it answered"
        time.sleep(0.5)
        return False


def free_port():
    with listen("127.0.0.1", 0) as listener:
        return listener.getsockname()[1]


class LoopbackProvider(LocalDockerProvider):
    """OpenEnv's provider, which by itself would publish the port on every interface."""

    def start_container(self, image, **options):
        address = f"127.0.0.1:{free_port()}"
        super().start_container(image, port=address, **options)
        return f"http://{address}"
