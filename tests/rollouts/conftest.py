import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rollouts.stand_in import KEY
from shipgym.rollouts.log import read_log
from support import invoke as shipgym


@pytest.fixture
def endpoint():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.requests.append(request)
            status, message = server.answer(request)
            is_whole = status != 200 or message.keys() & {"choices", "error"}
            body = message if is_whole else {"choices": [{"message": message}], "usage": {"total_tokens": 10}}
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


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
