import json
import threading
from contextlib import ExitStack
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import HealthCheck, settings

from small_repository.building import in_place_of_the_bundled_index

COMPLETION = {
    "id": "answer",
    "object": "chat.completion",
    "created": 0,
    "model": "m",
    "usage": {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10},
}

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)
settings.load_profile("quick")


def pytest_configure(config):
    stack = ExitStack()
    stack.enter_context(in_place_of_the_bundled_index())
    config.add_cleanup(stack.close)


@pytest.fixture(scope="session")
def server_url():
    """Gives the URL of a real server for an environment's name, starting it on first use."""
    from shipgym.serving.local import local_server

    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(local_server(name)))


@pytest.fixture
def endpoint():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.requests.append(request)
            status, message = server.answer(request)
            is_whole = status != 200 or message.keys() & {"choices", "error"}
            body = message if is_whole else COMPLETION | {"choices": [{"index": 0, "message": message}]}
            kind, text = "application/json", json.dumps(body)
            if request.get("stream") and not is_whole:
                choice = {"index": 0, "delta": message, "finish_reason": "stop"}
                chunk = COMPLETION | {"object": "chat.completion.chunk", "choices": [choice]}
                kind, text = "text/event-stream", f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
            self.send_response(status)
            self.send_header("content-type", kind)
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
