from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from shipgym.serving.settings import MAX_MESSAGE_BYTES
from support import eventually, exchange, serving, socket_to

RESET = {"type": "reset", "data": {"seed": 0}}
SKIP = {"type": "step", "data": {"action_type": "skip"}}


@pytest.fixture
def url(server_url):
    return server_url("project_manager")


def step_with(raw_days):
    return '{"type": "step", "data": {"action_type": "skip", "days": %s}}' % raw_days  # noqa: UP031


BAD_FRAMES = {
    "array": ("[1]", "JSON object"),
    "binary": (b"{}", "Binary"),
    "cut": ('{"type": "st', "EOF"),
    "deep": (step_with("[" * 100 + "]" * 100), "nested too deeply"),
    "deeper": ("[" * 100_000, "recursion limit"),
    "huge": (step_with("9" * 30), "too large"),
    "huger": (step_with("9" * 5000), "out of range"),
    "infinite": (step_with("1e999"), "too large"),
    "nan": (step_with("NaN"), "NaN"),
    "surrogate": (step_with('"\\ud800"'), "surrogate"),
    "oversized": (step_with('"' + "x" * MAX_MESSAGE_BYTES + '"'), "too large"),
    "wrong type": (step_with('"soon"'), "days"),
    "missing argument": ({"type": "step", "data": {"action_type": "unblock"}}, "task_id"),
    "unknown message": ({"type": "dance"}, "Unknown message type"),
    "bad seed": ({"type": "reset", "data": {"seed": "x"}}, "seed"),
    "reserved option": ({"type": "reset", "data": {"self": 1}}, "Unknown option"),
}


@pytest.mark.parametrize("frame, cause", BAD_FRAMES.values(), ids=BAD_FRAMES)
def test_a_bad_frame_gets_its_cause_and_the_episode_goes_on(url, frame, cause):
    with socket_to(url) as socket:
        exchange(socket, RESET)
        reply = exchange(socket, frame)
        assert reply["type"] == "error" and cause in reply["data"]["message"]
        assert exchange(socket, SKIP)["data"]["observation"]["current_day"] == 2


def test_errors_do_not_echo_the_input(url):
    with socket_to(url) as socket:
        assert "private" not in str(exchange(socket, step_with('"private"')))
    assert "private" not in httpx.post(f"{url}/reset", json={"seed": "private"}).text


def test_http_step_points_to_the_socket(url):
    response = httpx.post(f"{url}/step", json={"action": {"action_type": "skip"}})
    assert response.status_code == 409 and "/ws" in response.text


@pytest.mark.parametrize(
    "path, body, status",
    [
        ("/reset", b'{"task_name": "nope"}', 422),
        ("/reset", b'{"seed": NaN}', 422),
        ("/reset", b'{"episode_id": "\\ud800"}', 422),
        ("/reset", b" " * (MAX_MESSAGE_BYTES + 1), 413),
        ("/reset", b"", 200),
        ("/project_manager/task", b'{"split": "test", "index": -1}', 422),
        ("/project_manager/task", b'{"split": "dev", "index": 0}', 422),
        ("/project_manager/task", b'{"split": "test", "index": 0}', 200),
        ("/project_manager/task_range", b'{"split": "train", "stop": 99999}', 422),
    ],
    ids=lambda value: str(value)[:40],
)
def test_http_requests_get_a_fitting_status(url, path, body, status):
    response = httpx.post(url + path, content=body, headers={"content-type": "application/json"})
    assert response.status_code == status


def test_the_schema_shows_the_whole_state(url):
    assert "events_log" in httpx.get(f"{url}/schema").json()["state"]["properties"]


def test_256_sessions_fit_by_default():
    with serving("project_manager") as (_, url):
        sockets = []
        for _ in range(256):
            sockets.append(socket_to(url).__enter__())
            assert exchange(sockets[-1], {"type": "state"})["type"] == "state"
        with socket_to(url) as extra:
            assert "CAPACITY_REACHED" in extra.recv(timeout=30)
        for socket in sockets:
            socket.close()


def test_neither_mcp_nor_an_idle_socket_can_hold_the_only_session():
    with serving("project_manager", "--max-sessions", 1, "--idle-timeout", 2) as (_, url):
        create = {"jsonrpc": "2.0", "id": 1, "method": "openenv/session/create"}
        assert "/ws" in httpx.post(f"{url}/mcp", json=create, timeout=60).json()["error"]["message"]
        with pytest.raises(InvalidStatus):
            socket_to(url, "/mcp").__enter__()
        with socket_to(url) as idler:
            assert exchange(idler, RESET)["type"] == "observation"
            with pytest.raises(ConnectionClosed, match="idle"):
                idler.recv(timeout=30)

        def admitted():
            with socket_to(url) as socket, suppress(ConnectionClosed):
                return exchange(socket, RESET)["type"] == "observation"

        eventually(admitted)


def test_two_workers_serve_and_stop_on_sigterm():
    with serving("project_manager", "--workers", 2) as (process, url):
        with socket_to(url) as socket:
            assert exchange(socket, RESET)["type"] == "observation"
        process.terminate()
        assert process.wait(30) == 0
