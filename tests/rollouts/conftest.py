import json

import pytest

from rollouts.stand_in import KEY
from shipgym.rollouts.log import read_log
from support import invoke as shipgym


@pytest.fixture
def run(server_url, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    log = tmp_path / "log.jsonl"

    def invoke(*arguments):
        result = invoke.result = shipgym(*invoke.arguments, *arguments)
        return json.loads(result.stdout)["tasks"][0], [record for _, record in read_log(log)]

    invoke.log, url = log, server_url("log_triage")
    invoke.arguments = [
        "run",
        "log_triage",
        "--task",
        "single_crash",
        "--url",
        url,
        "--out",
        str(log),
        "--json",
    ]
    return invoke
