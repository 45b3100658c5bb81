"""Each token reaches the server that it is for, and no other."""

import asyncio
import select
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from log_triage_env import LogTriageEnv
from shipgym.serving.credentials import is_this_machine
from shipgym.serving.local import local_server
from shipgym.serving.settings import ServerSettings
from support import invoke

TOKEN, HUB_TOKEN = "open sesame", "hf_account"
GIVEN = {"env_vars": {"SHIPGYM_TOKEN": TOKEN}}


@pytest.fixture(scope="module")
def url():
    with local_server("log_triage", ServerSettings(token=TOKEN)) as url:
        yield url


class Provider:
    """Stands for each kind of OpenEnv's providers, and hands out a server that is already running."""

    def __init__(self, url, **attributes):
        vars(self).update(attributes, url=url, started_with=None)

    def start_container(self, image=None, env_vars=None):
        self.started_with = env_vars
        return self.url

    def wait_for_ready(self, *url): ...

    def stop_container(self): ...

    start, stop = start_container, stop_container


class Proxy(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        rules = self.server
        rules.seen.append(str(self.headers))
        if rules.needs and self.headers.get_all("Authorization") != [f"Bearer {rules.needs}"]:
            return self.send_error(404)
        if rules.redirects:
            self.send_response(307)
            scheme = "ws" if self.headers["Upgrade"] else "http"
            self.send_header("Location", f"{scheme}://{rules.target.netloc}{self.path}")
            self.send_header("Content-Length", "0")
            return self.end_headers()
        lines = [f"{name}: {value}" for name, value in self.headers.items() if rules.passes(name.lower())]
        with socket.create_connection((rules.target.hostname, rules.target.port)) as upstream:
            upstream.sendall("\r\n".join([self.requestline, *lines, "", ""]).encode())
            other = {upstream: self.connection, self.connection: upstream}
            with suppress(ConnectionError):
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)
        self.close_connection = True
        return None

    def log_message(self, *arguments): ...


@contextmanager
def proxy(target, needs=None, redirects=False, passes=lambda header: True):
    """Yields its URL and the headers of each request. With `needs`, it acts as a private Space does."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        vars(server).update(target=urlsplit(target), needs=needs, redirects=redirects, passes=passes, seen=[])
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", server.seen
        finally:
            server.shutdown()


def plays(client):
    with client as env:
        return bool(env.reset().observation.text)


def run(*arguments):
    return invoke("run", "log_triage", "--episodes", 1, *arguments)


@pytest.mark.parametrize("usual", ["", "another server's"])
@pytest.mark.parametrize(
    "start",
    [
        lambda url: LogTriageEnv.from_docker_image("image", Provider(url), **GIVEN).sync(),
        lambda url: LogTriageEnv.from_env("org/space", provider=Provider(url), **GIVEN).sync(),
        lambda url: LogTriageEnv.from_env("org/a", use_docker=False, provider=Provider(url), **GIVEN).sync(),
        lambda url: LogTriageEnv.from_docker_image("image", Provider(url, **GIVEN)).sync(),
        lambda url: LogTriageEnv(provider=Provider(url, _env_vars=GIVEN["env_vars"])),
    ],
)
def test_a_client_uses_the_token_that_it_starts_its_server_with(url, start, usual, monkeypatch):
    monkeypatch.setenv("SHIPGYM_TOKEN", usual)
    assert plays(start(url))


def test_a_token_option_guards_the_started_server_and_reaches_only_its_own_sessions(url):
    provider = Provider(url, env_vars={"SHIPGYM_WEB": "1"})

    async def second_session():
        async with await LogTriageEnv.from_docker_image("image", provider, token=TOKEN) as env:
            return await (await env.new_session()).reset()

    assert asyncio.run(second_session()).observation.text
    assert provider.started_with == {"SHIPGYM_WEB": "1", "SHIPGYM_TOKEN": TOKEN}
    with pytest.raises(ConnectionError, match="401"):
        plays(LogTriageEnv(url))


def test_a_client_starts_no_server_with_a_blank_token(url):
    provider = Provider(url)
    with pytest.raises(ValueError, match="SHIPGYM_TOKEN is blank"):
        LogTriageEnv.from_docker_image("image", provider, env_vars={"SHIPGYM_TOKEN": ""}).sync()
    assert provider.started_with is None


@pytest.mark.parametrize("header", ["Authorization", "authorization"])
def test_a_client_sends_a_private_space_both_tokens(url, header):
    with proxy(url, needs=HUB_TOKEN) as (space, _):
        headers = {header: f"Bearer {HUB_TOKEN}"}
        assert plays(LogTriageEnv(space, token=TOKEN, headers=headers))
        with pytest.raises(ConnectionError, match="401"):
            plays(LogTriageEnv(space, headers=headers))


def test_commands_send_the_hubs_token_to_listed_spaces_alone(url, monkeypatch):
    monkeypatch.setenv("SHIPGYM_TOKEN", TOKEN)
    monkeypatch.setenv("HF_TOKEN", HUB_TOKEN)
    with proxy(url, needs=HUB_TOKEN) as (space, _), proxy(url) as (stranger, seen):
        assert run("--url", space).exit_code == 1
        monkeypatch.setenv("SHIPGYM_PRIVATE_SPACES", f"{space}/, {stranger.replace('http', 'https')}")
        assert run("--url", space).exit_code == 0
        assert run("--url", stranger).exit_code == 0
    assert seen and HUB_TOKEN not in "".join(seen)


def test_a_server_that_reads_only_authorization_still_gets_the_token(url, monkeypatch):
    monkeypatch.setenv("SHIPGYM_TOKEN", f"{TOKEN}\n")
    with proxy(url, passes=lambda header: header != "x-shipgym-token") as (earlier_release, _):
        assert run("--url", earlier_release).exit_code == 0


def test_no_token_follows_a_redirect_to_another_origin(server_url, monkeypatch):
    unguarded = server_url("log_triage")
    monkeypatch.setenv("SHIPGYM_TOKEN", TOKEN)
    monkeypatch.setenv("HF_TOKEN", HUB_TOKEN)
    with (
        proxy(unguarded) as (elsewhere, seen),
        proxy(elsewhere, needs=HUB_TOKEN, redirects=True) as (space, _),
    ):
        monkeypatch.setenv("SHIPGYM_PRIVATE_SPACES", space)
        assert plays(LogTriageEnv(space))
        run("--url", space)
    assert seen and TOKEN not in "".join(seen) and HUB_TOKEN not in "".join(seen)


def test_a_token_for_this_machine_does_not_go_through_http_proxy(url, monkeypatch):
    with proxy(url) as (office_proxy, seen):
        for name, value in {"SHIPGYM_TOKEN": TOKEN, "http_proxy": office_proxy, "no_proxy": ""}.items():
            monkeypatch.setenv(name, value)
        assert (run("--url", url).exit_code, seen) == (0, [])


def test_only_a_loopback_host_is_this_machine():
    ours = ["http://localhost:8000", "ws://LOCALHOST/ws", "http://127.0.0.2", "ws://[::1]:8000/ws"]
    others = ["http://localhost.example.com", "ws://127.0.0.1.example.com", "http://192.0.2.1", "http://"]
    assert list(filter(is_this_machine, ours + others)) == ours
