import errno
import socket
from pathlib import Path
from typing import Annotated, Any

import typer

from shipgym.cli.flags import EnvName, SettingsCommand, settings_for
from shipgym.errors import UsageError
from shipgym.serving.lean import skip_unused_imports
from shipgym.terminal import remarks


class ServeCommand(SettingsCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        skip_unused_imports()  # Finding the environment's own flags is what first imports OpenEnv.
        return super().parse_args(ctx, args)


def serve(
    ctx: typer.Context,
    env: EnvName,
    host: Annotated[str, typer.Option(envvar="SHIPGYM_HOST", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="PORT", min=0, max=65535, help="0 takes a free one.")] = 8000,
    workers: Annotated[int, typer.Option(envvar="SHIPGYM_WORKERS", min=1, help="Server processes.")] = 1,
    max_sessions: Annotated[int | None, typer.Option(help="Sessions per worker.  [default: 256]")] = None,
    idle_timeout: Annotated[
        float | None, typer.Option(help="Seconds before an idle session is released.  [default: 3600]")
    ] = None,
    web: Annotated[
        bool | None, typer.Option("--web/--no-web", help="Serve a page to play on, at /web.")
    ] = None,
    uds: Annotated[Path | None, typer.Option(help="A Unix socket to listen on, in place of a port.")] = None,
) -> None:
    """Serve one environment."""
    from shipgym.serving import server
    from shipgym.serving.settings import ServerSettings

    settings = settings_for(ctx, [env])[env]
    limits = ServerSettings.checked(max_sessions=max_sessions, idle_timeout=idle_timeout, web=web)
    with _listen_at(uds) if uds else server.listen(host, port) as listener:
        address = f"[{host}]" if ":" in host else host
        remarks.print(f"Serving {env} at {uds or f'http://{address}:{listener.getsockname()[1]}'}")
        server.serve(env, listener, workers, settings, limits)


def _listen_at(path: Path) -> socket.socket:
    with socket.socket(socket.AF_UNIX) as probe:
        # A server that was killed leaves its file behind.
        if path.is_socket() and probe.connect_ex(str(path)) == errno.ECONNREFUSED:
            path.unlink()
    try:
        return socket.create_server(str(path), family=socket.AF_UNIX, backlog=2048)
    except OSError as error:
        raise UsageError(f"Cannot listen on {path}: {error.strerror or error}.") from None
