"""The page at `/web`, on which a person plays. Importing this loads Gradio."""

from importlib.resources import files

import gradio as gr
from fastapi import FastAPI
from fastapi.responses import RedirectResponse
from openenv.core.env_server.gradio_theme import OPENENV_GRADIO_THEME

from shipgym.core.registry import EnvironmentSpec
from shipgym.core.settings import Settings
from shipgym.serving.page.layout import build_page
from shipgym.serving.settings import ServerSettings


def add_page(app: FastAPI, spec: EnvironmentSpec, settings: Settings, server: ServerSettings) -> None:
    """We use OpenEnv's theme and its `render_web` and `web_actions` hooks, but not its playground, in which
    all visitors share one environment."""

    @app.get("/", include_in_schema=False)
    @app.get("/web", include_in_schema=False)
    async def to_page() -> RedirectResponse:
        return RedirectResponse("/web/")

    gr.mount_gradio_app(
        app,
        build_page(spec, settings, server),
        "/web",
        theme=OPENENV_GRADIO_THEME,
        css=(files(__name__) / "page.css").read_text("utf-8"),
        footer_links=[],
        ssr_mode=False,
    )
