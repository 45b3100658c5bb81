"""Fills in the files under `templates/`."""

from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader("shipgym.packaging"),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(filename: str, /, **facts: Any) -> str:
    return _TEMPLATES.get_template(f"{filename}.jinja").render(shipgym_version=version("shipgym"), **facts)
