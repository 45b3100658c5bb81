"""Keeps the web page's libraries out of a process that will not show it."""

import os
import sys
from types import ModuleType


def page_wanted() -> bool:
    """`openenv push` asks for the page with OpenEnv's own variable; ours overrides it."""
    setting = os.environ.get("SHIPGYM_WEB") or os.environ.get("ENABLE_WEB_INTERFACE", "")
    return setting.lower() in ("1", "true", "yes", "on")


def skip_page_imports() -> None:
    """Keep OpenEnv from importing Gradio and FastMCP, which are most of its start time and memory.

    Call it before OpenEnv is imported, and only in a process that is ours: it breaks `import gradio` and
    OpenEnv's `MCPEnvironment`.
    """
    sys.modules.setdefault("gradio", None)  # type: ignore[arg-type]
    # OpenEnv imports these two names always, but uses them only for environments that have MCP tools.
    without_mcp = ModuleType("openenv.core.env_server.mcp_environment")
    vars(without_mcp).update(MCPEnvironment=None, get_server_tools=None)
    sys.modules.setdefault(without_mcp.__name__, without_mcp)


def allow_page_imports() -> None:
    if sys.modules.get("gradio", True) is None:
        del sys.modules["gradio"]
