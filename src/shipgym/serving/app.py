"""The app factory: OpenEnv's server for one environment, with our guards around it."""

from functools import partial

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from openenv.core.env_server.http_server import create_fastapi_app

from shipgym.core.listing import Listing, listing
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.settings import Settings
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.serving.access import AccessGuard
from shipgym.serving.messages import without_input
from shipgym.serving.metrics import Metrics
from shipgym.serving.requests import RequestGuard
from shipgym.serving.settings import ServerSettings
from shipgym.serving.sockets import SocketGuard


def create_app(
    spec: EnvironmentSpec, settings: Settings | None = None, server: ServerSettings | None = None
) -> FastAPI:
    """Settings that are left out are read from the `SHIPGYM_*` environment variables."""
    environment = spec.environment
    settings = settings or environment.settings_cls()
    server = server or ServerSettings()
    settings.prepare()
    app = create_fastapi_app(
        partial(environment, settings),
        environment.wire_action(),
        environment.observation_cls,
        max_concurrent_envs=server.max_sessions,
        env_name=spec.name,
        state_cls=environment.state_cls,
    )
    app.title, app.description = f"Shipgym: {spec.name}", environment.description
    metrics = Metrics()
    app.add_api_route("/metrics", metrics.report, include_in_schema=False)

    @app.get("/catalogue")
    def catalogue() -> Listing:
        """Each task with its version, and the version of Python."""
        return listing(environment(settings))

    if spec.routes:
        app.include_router(spec.routes(settings, server))
    if server.web:
        from shipgym.serving.page import add_page

        add_page(app, spec, settings, server)
    app.add_exception_handler(UsageError, partial(_report, 422))
    app.add_exception_handler(EnvironmentFault, partial(_report, 503))
    app.add_exception_handler(RequestValidationError, _report_invalid_request)
    app.add_middleware(RequestGuard)
    app.add_middleware(SocketGuard, idle_timeout=server.idle_timeout, metrics=metrics)
    app.add_middleware(AccessGuard, token=server.token, origins=server.origins)
    app.router.on_shutdown.append(settings.release)
    return app


async def _report(status: int, request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status)


async def _report_invalid_request(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    return JSONResponse({"detail": without_input(error.errors())}, 422)
