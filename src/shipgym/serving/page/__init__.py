"""The page at `/web`, on which a person plays."""

import os
from functools import partial

from fastapi import FastAPI
from fastapi.responses import HTMLResponse, RedirectResponse

from shipgym.core.html import render
from shipgym.core.offloading import off_the_loop
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.settings import Settings
from shipgym.serving.page.links import Link, Screen, Visits
from shipgym.serving.settings import ServerSettings
from shipgym.viewer.document import document

SCRIPTS = (
    "shipgym.viewer/boards.js",
    *(f"{__name__}/{name}.js" for name in ("forms", "keeping", "links", "clicks", "page")),
)


def add_page(app: FastAPI, spec: EnvironmentSpec, settings: Settings, server: ServerSettings) -> None:
    """In place of OpenEnv's playground, in which all visitors share one environment."""
    environment, visits = spec.environment(settings), Visits(spec, settings, server)
    body = render(__name__, "page.html", environment=environment)
    page = document(f"Shipgym: {spec.name}", body, SCRIPTS, [f"{__name__}/page.css"])
    # A click can run code, so no stranger's page may frame this one. A Space is shown in the hub's frame.
    framers = "*" if os.environ.get("SPACE_HOST") else " ".join(["'self'", *sorted(server.origins)])

    @app.get("/", include_in_schema=False)
    @app.get("/web", include_in_schema=False)
    async def to_page() -> RedirectResponse:
        return RedirectResponse("/web/")

    @app.get("/web/", include_in_schema=False)
    async def show_page() -> HTMLResponse:
        return HTMLResponse(page, headers={"Content-Security-Policy": f"frame-ancestors {framers}"})

    @app.post("/web/screen", include_in_schema=False)
    async def screen(link: Link) -> Screen:
        return await off_the_loop("page", partial(visits.screen, link), may_restart=False)
