"""A private server in a child process, for callers that were given no URL."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from shipgym.core.settings import Settings
from shipgym.errors import EnvironmentFault
from shipgym.serving.credentials import usual_token
from shipgym.serving.server import SHUTDOWN_SECONDS, listen, plain_values

START_SECONDS = 120


@contextmanager
def local_server(name: str, *settings: Settings) -> Iterator[str]:
    """Serve an environment on a free loopback port, and yield its URL once it answers."""
    # Its token is the one that our clients will send: none, if the variable is blank.
    values = {"token": usual_token()} | plain_values(*settings)
    with listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
        process = subprocess.Popen(
            [sys.executable, "-m", "shipgym.serving.child", name, str(listener.fileno())],
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            # Ctrl-C is for the parent, which finishes its log and then stops the server.
            start_new_session=True,
        )
    with process:
        try:
            assert process.stdin
            process.stdin.write(f"{json.dumps(values)}\n".encode())
            process.stdin.flush()
            _await_health(name, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            try:
                process.wait(2 * SHUTDOWN_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()


def _await_health(name: str, port: int) -> None:
    # The port is already listening, so this one request waits until the child serves it or dies.
    with closing(HTTPConnection("127.0.0.1", port, timeout=START_SECONDS)) as connection:
        try:
            connection.request("GET", "/health")
            connection.getresponse().read()
        except OSError as error:
            raise EnvironmentFault(f"The {name} server did not start; its own message is above.") from error
