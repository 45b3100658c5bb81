"""Each environment's app by name, for tools that take no factory: `uvicorn shipgym.packaging.apps:NAME`."""

from fastapi import FastAPI

from shipgym.core.registry import environment_names, load_spec
from shipgym.serving.app import create_app


def __getattr__(name: str) -> FastAPI:
    if name not in environment_names():
        raise AttributeError(name)
    return create_app(load_spec(name))
