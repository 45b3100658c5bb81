"""Keeps the libraries that a server does not need out of its process."""

import os
import sys
from importlib import import_module
from types import ModuleType

MCP_ENVIRONMENT = "openenv.core.env_server.mcp_environment"


def page_wanted() -> bool:
    """`openenv push` asks for the page with OpenEnv's own variable; ours overrides it."""
    setting = os.environ.get("SHIPGYM_WEB") or os.environ.get("ENABLE_WEB_INTERFACE", "")
    return setting.lower() in ("1", "true", "yes", "on")


def skip_unused_imports() -> None:
    """Keep OpenEnv from importing Gradio, FastMCP and OpenAI's client: most of its start time and memory.

    Call it before OpenEnv is imported, and only in a server's process: it breaks `import gradio` and
    OpenEnv's `MCPEnvironment`.
    """
    sys.modules.setdefault("gradio", None)  # type: ignore[arg-type]
    # OpenEnv imports these two names always, but uses them only for environments that have MCP tools.
    _stand_in(MCP_ENVIRONMENT, MCPEnvironment=None, get_server_tools=None)
    # Its rubrics want this name for an annotation alone. Whoever imports it later gets the real one.
    if "openenv.core.llm_client" not in sys.modules:
        _stand_in("openenv.core.llm_client", LLMClient=object)
        import_module("openenv.core.rubrics")
        del sys.modules["openenv.core.llm_client"]


def import_openenv_quickly() -> None:
    """As a server does, but whoever imports those libraries afterwards gets them."""
    skip_unused_imports()
    import_module("openenv.core.env_server")
    allow_page_imports()
    del sys.modules[MCP_ENVIRONMENT]


def _stand_in(name: str, **contents: object) -> None:
    module = ModuleType(name)
    vars(module).update(contents)
    sys.modules.setdefault(name, module)


def allow_page_imports() -> None:
    """Lets Gradio be imported after all, as `page.layout` does."""
    if sys.modules.get("gradio", True) is None:
        del sys.modules["gradio"]
