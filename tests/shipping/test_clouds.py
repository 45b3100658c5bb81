"""OpenEnv's cloud providers start our images with their own code. A local container stands for the cloud."""

import asyncio
import time
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest
from openenv.core.containers.runtime import hf_sandbox_provider
from openenv.core.containers.runtime.aca_provider import ACASandboxProvider
from openenv.core.containers.runtime.daytona_provider import DaytonaProvider
from openenv.core.containers.runtime.modal_provider import ModalProvider
from openenv.core.containers.runtime.novita_provider import NovitaSandboxProvider
from websockets.sync.client import unix_connect

from shipgym.core.sessions import client_class
from shipping.containers import answers, free_port, started
from shipping.episodes import oracle_scores
from support import ROOT, SPECS, eventually, exchange

UNUSED_HOST = "sandbox.invalid"


class Cloud:
    """What the providers ask of a cloud's SDK, with the shell that each SDK runs commands in."""

    def __init__(self, container, *shell):
        self.container, self.shell = container, shell

    def exec(self, sandbox, command, background=False, user=None, **options):
        done = self.container.exec_run([*self.shell, command], detach=background, user=user or "")
        return "" if background else done.output.decode()

    def create_sandbox(self, **options):
        return self.container

    def image_from_registry(self, tag):
        return tag

    def host(self, *arguments):
        return UNUSED_HOST

    def tunnel_url(self, *arguments, **options):
        return f"https://{UNUSED_HOST}"

    add_port = tunnel_url


def modal(container):
    ModalProvider(_adapter=Cloud(container, "bash", "-c")).start_container("image")


def novita(container):
    NovitaSandboxProvider(_adapter=Cloud(container, "/bin/bash", "-l", "-c")).start_container("image")


def azure(container):
    cloud = Cloud(container, "sh", "-c")
    provider = ACASandboxProvider(cmd="server", anonymous_port=True, egress_policy="none", _adapter=cloud)
    provider.start_container("disk:image")


@contextmanager
def sandbox(engine, image, **options):
    """As in the clouds, the image's own command is not run."""
    with started(engine, image, ["sleep", "infinity"], init=True, **options) as container:
        try:
            yield container
        finally:
            print(container.exec_run(["cat", "/tmp/openenv-server.log"]).output.decode())


@contextmanager
def serving_under(start, engine, image):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with sandbox(engine, image, ports={8000: ("127.0.0.1", port)}) as container:
        start(container)
        eventually(lambda: answers(container, url), seconds=120)
        yield url


@pytest.mark.shipping
@pytest.mark.timeout(1200)
class TestInContainers:
    @pytest.mark.parametrize("start", [modal, novita, azure])
    def test_a_provider_starts_the_checkouts_image(self, start, spec, engine, image):
        with serving_under(start, engine, image) as url:
            assert oracle_scores(spec, url) == [1.0]

    def test_a_provider_starts_the_exports_image(self, spec, engine, space_image):
        with serving_under(modal, engine, space_image) as url:
            assert oracle_scores(spec, url) == [1.0]

    def test_daytona_finds_the_command_that_modal_runs(self, engine, image):
        with sandbox(engine, image) as container:
            cloud = Cloud(container, "sh", "-c")
            box = SimpleNamespace(process=SimpleNamespace(exec=partial(cloud.exec, None)))
            # Its constructor needs Daytona's SDK.
            found = object.__new__(DaytonaProvider)._discover_server_cmd(box)
            assert found == ModalProvider(_adapter=cloud)._discover_server_cmd()

    def test_hugging_face_finds_it_on_a_unix_socket(self, engine, space_image, tmp_path_factory):
        shared = tmp_path_factory.mktemp("proxy")
        shared.chmod(0o777)
        bare_shell = ("env", "-i", "HOME=/tmp", "PATH=/usr/local/bin:/usr/bin:/bin", "SBX_PROXY_DIR=/proxy")
        with sandbox(engine, space_image, network_mode="none", volumes=[f"{shared}:/proxy"]) as container:
            # Any user may connect, since this test need not run as root.
            command = f"umask 0; {hf_sandbox_provider._SERVER_COMMAND}"
            Cloud(container, *bare_shell, "sh", "-c").exec(None, command)
            eventually((shared / "8000.sock").exists, seconds=120)
            with unix_connect(str(shared / "8000.sock"), "ws://localhost/ws", open_timeout=120) as socket:
                assert exchange(socket, {"type": "reset", "data": {}})["type"] == "observation"

    @pytest.mark.parametrize("spec", SPECS[-1:], ids=lambda spec: spec.name, indirect=True)
    def test_a_blocked_trainer_keeps_its_episode_under_a_providers_uvicorn(self, spec, engine, image):
        async def block(url):
            async with client_class(spec)(url) as client:
                await client.reset()
                time.sleep(45)  # By default uvicorn pings after 20 s, and hangs up 20 s later.
                return await client.state()

        with serving_under(modal, engine, image) as url:
            assert asyncio.run(block(url)).step_count == 0


@pytest.mark.parametrize("provider", [DaytonaProvider, ModalProvider])
def test_a_provider_accepts_the_dockerfiles(provider, spec, exported):
    for folder in (ROOT, exported(spec)):
        assert provider.image_from_dockerfile(str(folder / "Dockerfile"), context_dir=str(folder))
