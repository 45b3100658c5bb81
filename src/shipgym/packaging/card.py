"""The README of a Space: the hub's front matter, how to connect, and the environment's own page."""

import json
import re

from shipgym.core.registry import EnvironmentSpec
from shipgym.errors import UsageError
from shipgym.packaging.manifest import PROBE, read_manifest
from shipgym.packaging.rendering import render
from shipgym.packaging.sources import required_text

REQUIRED_SECTIONS = ("Actions", "Rewards", "Baselines")

_LOCAL_PICTURE = re.compile(r"!\[[^\]]*\]\(\.\./[^)]*\)\n*")
_LOCAL_LINK = re.compile(r"\[([^\]]*)\]\(\.\./[^)]*\)")


def card(spec: EnvironmentSpec) -> str:
    heading, _, page = required_text(spec.name, "README.md").partition("\n")
    for section in REQUIRED_SECTIONS:
        if f"## {section}" not in page.splitlines():
            raise UsageError(f"The README of {spec.name} has no {section} section, which its card needs.")
    return render(
        "README.md",
        spec=spec,
        title=heading.removeprefix("# "),
        tags=read_manifest(spec.name)["validation"]["types"]["tags"],
        probe=json.loads(required_text(spec.name, PROBE)),
        page=without_checkout_links(page).strip(),
    )


def without_checkout_links(markdown: str) -> str:
    """The rest of the checkout is not exported, so these would lead nowhere."""
    return _LOCAL_LINK.sub(r"\1", _LOCAL_PICTURE.sub("", markdown))
