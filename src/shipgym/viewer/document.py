"""Wraps a body into one HTML document that loads nothing and runs only our script."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from shipgym.core.html import render, source


def document(title: str, body: str, scripts: Sequence[str], styles: Sequence[str] = ()) -> str:
    """Scripts and styles are named as `PACKAGE/FILE`."""
    script = "\n".join(map(source, scripts))
    return render(
        __package__,
        "document.html",
        title=title,
        body=body,
        style="\n".join(map(source, [f"{__package__}/episode.css", f"{__package__}/parts.css", *styles])),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
