"""Keeps the web page's libraries out of a process that will not show it."""

import os
import sys


def page_wanted() -> bool:
    """`openenv push` asks for the page with OpenEnv's own variable; ours overrides it."""
    setting = os.environ.get("SHIPGYM_WEB") or os.environ.get("ENABLE_WEB_INTERFACE", "")
    return setting.lower() in ("1", "true", "yes", "on")


def skip_page_imports() -> None:
    """Make OpenEnv's optional import of Gradio fail, which more than halves start time and memory.

    Call it before OpenEnv is imported, and only in a process that is ours: it breaks `import gradio`.
    """
    sys.modules.setdefault("gradio", None)  # type: ignore[arg-type]


def allow_page_imports() -> None:
    if sys.modules.get("gradio", True) is None:
        del sys.modules["gradio"]
