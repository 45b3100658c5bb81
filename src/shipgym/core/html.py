"""Renders the HTML that a person sees. Everything put into a template is escaped."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Template


def render(package: str, template: str, **context: Any) -> str:
    return _load(package, template).render(context)


@cache
def _load(package: str, template: str) -> "Template":
    from jinja2 import StrictUndefined, Template

    source = (files(package) / template).read_text("utf-8")
    loaded: Template = Template(source, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return loaded
