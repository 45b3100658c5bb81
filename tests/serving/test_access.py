import httpx
import pytest
from websockets.exceptions import InvalidStatus

from log_triage_env import LogTriageEnv
from support import eventually, exchange, serving, shipgym, socket_to

TOKEN = "open sesame"


def test_a_token_guards_everything_but_health(monkeypatch):
    with serving("log_triage", SHIPGYM_TOKEN=TOKEN) as (_, url):
        assert httpx.get(f"{url}/health", timeout=60).status_code == 200
        for path in ("/schema", "/metrics", "/docs", "/state"):
            assert httpx.get(url + path, headers={"Authorization": "Bearer guess"}).status_code == 401
        assert httpx.get(f"{url}/schema", auth=("anyone", TOKEN)).status_code == 200
        with pytest.raises(ConnectionError, match="401"), LogTriageEnv(url):
            pass
        with LogTriageEnv(url, token=TOKEN) as env:
            assert env.reset().observation.text
        run = ["run", "log_triage", "--url", url, "--episodes", 1]
        assert "SHIPGYM_TOKEN" in shipgym(*run).stderr and shipgym(*run, SHIPGYM_TOKEN=TOKEN).returncode == 0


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
