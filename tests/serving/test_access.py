import os
import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from log_triage.spec import SPEC
from log_triage_env import LogTriageEnv
from shipgym.errors import UsageError
from shipgym.packaging.folder import write_folder
from shipgym.packaging.space import space_files
from shipgym.serving.app import create_app
from support import eventually, exchange, invoke, serving, shipgym, socket_to

TOKEN = "open sesame"


def test_a_token_guards_everything_but_health(monkeypatch):
    with serving("log_triage", SHIPGYM_TOKEN=TOKEN) as (_, url):
        assert httpx.get(f"{url}/health", timeout=60).status_code == 200
        for path in ("/schema", "/metrics", "/docs", "/state"):
            assert httpx.get(url + path, headers={"Authorization": "Bearer guess"}).status_code == 401
        for offered, status in ((TOKEN, 200), ("guess", 401), ("", 401)):
            headers = {"X-Shipgym-Token": offered, "Authorization": "Bearer a proxy's"}
            assert httpx.get(f"{url}/schema", headers=headers).status_code == status
        assert httpx.get(f"{url}/schema", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
        assert httpx.get(f"{url}/schema", auth=("anyone", TOKEN)).status_code == 200
        with pytest.raises(ConnectionError, match="401"), LogTriageEnv(url):
            pass
        with LogTriageEnv(url, token=TOKEN) as env:
            assert env.reset().observation.text
        run = ["run", "log_triage", "--url", url, "--episodes", 1]
        assert "SHIPGYM_TOKEN" in shipgym(*run).stderr and shipgym(*run, SHIPGYM_TOKEN=TOKEN).returncode == 0


@pytest.mark.parametrize("blank", ["", " \n"])
def test_a_blank_token_makes_no_app_but_lets_a_run_have_its_private_server(blank, monkeypatch):
    monkeypatch.setenv("SHIPGYM_TOKEN", blank)
    with pytest.raises(UsageError, match="SHIPGYM_TOKEN is blank"):
        create_app(SPEC)
    assert invoke("run", "log_triage", "--episodes", 1).exit_code == 0


@pytest.mark.parametrize(
    "command",
    ["shipgym serve log_triage", "uvicorn shipgym.packaging.apps:log_triage", "uvicorn server.app:app"],
)
def test_a_blank_token_stops_a_server_with_one_line(command, tmp_path):
    write_folder(space_files(SPEC), tmp_path)
    refused = subprocess.run(
        [sys.executable, "-m", *command.split(), "--port", "0"],
        cwd=tmp_path,
        env=os.environ | {"SHIPGYM_TOKEN": ""},
        capture_output=True,
        text=True,
        timeout=90,
    )
    [line] = refused.stderr.splitlines()
    assert refused.returncode == 1 and line.startswith("Error: SHIPGYM_TOKEN is blank")


def test_a_unix_socket_is_guarded_and_passes_only_from_a_stopped_server(tmp_path):
    path = tmp_path / "s"
    for _ in range(2):
        with (
            serving("log_triage", "--uds", path, SHIPGYM_TOKEN=TOKEN),
            httpx.Client(transport=httpx.HTTPTransport(uds=str(path)), timeout=60) as client,
        ):
            assert "Cannot listen" in shipgym("serve", "log_triage", "--uds", path).stderr
            assert client.get("http://localhost/schema").status_code == 401


def test_a_page_of_another_origin_cannot_drive_the_server(server_url):
    url = server_url("project_manager")
    for origin in ("https://other.example", "http://127.0.0.1:1", "null", "http://["):
        assert httpx.post(f"{url}/project/reset", headers={"Origin": origin}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"), socket_to(url, origin=origin):
            pass
    rebound = {"Origin": "http://other.example", "Host": "other.example"}
    assert httpx.post(f"{url}/reset", headers=rebound).status_code == 403
    assert httpx.post(f"{url}/reset", headers={"Origin": url}).status_code == 200


@pytest.mark.parametrize("workers", [1, 2])
def test_metrics_count_sessions_steps_and_errors(workers):
    with serving("log_triage", "--workers", workers, SHIPGYM_ALLOWED_ORIGINS="https://mine.example/") as (
        _,
        url,
    ):
        with socket_to(url, origin="https://mine.example") as socket:
            for frame in ({"type": "reset"}, "[", *[{"type": "step", "data": {"action_type": "ignore"}}] * 2):
                exchange(socket, frame)
            lines = set(httpx.get(f"{url}/metrics", timeout=60).text.splitlines())
        assert lines >= {
            "shipgym_sessions 1.0",
            "shipgym_steps_total 1.0",
            "shipgym_step_seconds_count 1.0",
            'shipgym_errors_total{code="INVALID_JSON"} 1.0',
            'shipgym_errors_total{code="EXECUTION_ERROR"} 1.0',
        }
        eventually(lambda: "shipgym_sessions 0.0" in httpx.get(f"{url}/metrics", timeout=60).text)
