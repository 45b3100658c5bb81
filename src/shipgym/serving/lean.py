"""Keeps the web page's libraries out of a process that will not show it."""

import sys


def skip_page_imports() -> None:
    """Make OpenEnv's optional import of Gradio fail, which more than halves start time and memory.

    Call it before OpenEnv is imported, and only in a process that is ours: it breaks `import gradio`.
    """
    sys.modules.setdefault("gradio", None)  # type: ignore[arg-type]
