"""Renders the HTML that a person sees. Everything put into a template is escaped."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment


def render(package: str, template: str, **context: Any) -> str:
    """One template imports another as `PACKAGE/FILE`."""
    from markupsafe import Markup

    return Markup(_templates().get_template(f"{package}/{template}").render(context))


def source(name: str) -> str:
    package, _, file = name.partition("/")
    return (files(package) / file).read_text("utf-8")


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    return Environment(
        loader=FunctionLoader(source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
