"""Runs an environment's app under uvicorn. Workers import this, so it must not load OpenEnv early."""

import gc
import os
import socket
from functools import partial
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from shipgym.errors import UsageError
from shipgym.serving.lean import skip_unused_imports

if TYPE_CHECKING:
    from fastapi import FastAPI

    from shipgym.core.settings import Settings

# Far above our own limit, so that an oversized frame gets an answer rather than a closed socket.
MAX_FRAME_BYTES = 8 * 1024 * 1024
SHUTDOWN_SECONDS = 5
YOUNG_OBJECTS = 10_000


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes a free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise UsageError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None


def serve(name: str, listener: socket.socket, workers: int, *settings: "Settings") -> None:
    """Serve until a signal stops it."""
    serve_with(name, listener, workers, plain_values(*settings))


def plain_values(*settings: "Settings") -> dict[str, Any]:
    """How settings reach another process. Unpickling their classes would load OpenEnv too early."""
    return {name: value for group in settings for name, value in group.model_dump(mode="json").items()}


def serve_with(name: str, listener: socket.socket, workers: int, values: dict[str, Any]) -> None:
    config = uvicorn.Config(
        partial(worker_app, name, values),
        factory=True,
        workers=workers,
        log_level="warning",
        ws_max_size=MAX_FRAME_BYTES,
        # Compressing an observation costs more than making it.
        ws_per_message_deflate=False,
        # A trainer's event loop is blocked while it generates, and must not lose its episode for that.
        ws_ping_timeout=None,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        with TemporaryDirectory() as shared:
            # Where prometheus-client adds up the workers' metrics.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared
            Multiprocess(config, sockets=[listener]).run()


def worker_app(name: str, values: dict[str, Any]) -> "FastAPI":
    skip_unused_imports()
    from shipgym.core.registry import load_spec
    from shipgym.serving.app import create_app
    from shipgym.serving.settings import ServerSettings

    spec = load_spec(name)
    own = {key: value for key, value in values.items() if key not in ServerSettings.model_fields}
    shared = {key: value for key, value in values.items() if key not in own}
    app = create_app(spec, spec.environment.settings_cls(**own), ServerSettings(**shared))
    # What has been loaded stays, and a step makes few cycles, so the collector has little to look for.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    return app
