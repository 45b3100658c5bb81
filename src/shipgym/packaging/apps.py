"""Each environment's app by name, for tools that take no factory: `uvicorn shipgym.packaging.apps:NAME`."""

import sys

from fastapi import FastAPI

from shipgym.core.registry import environment_names, load_spec
from shipgym.errors import UsageError
from shipgym.serving.app import create_app


def __getattr__(name: str) -> FastAPI:
    if name not in environment_names():
        raise AttributeError(name)
    try:
        return create_app(load_spec(name))
    except UsageError as error:
        sys.exit(f"Error: {error}")
