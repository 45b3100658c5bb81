"""OpenEnv environments for training agents to plan, review and run software. docs/api.md is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shipgym.errors import EnvironmentFault, Refusal, ShipgymError, UsageError

if TYPE_CHECKING:
    from shipgym.core.listing import TaskInfo, tasks
    from shipgym.core.registry import load_spec, make
    from shipgym.core.tool_session import ToolSession

__all__ = [
    "EnvironmentFault",
    "Refusal",
    "ShipgymError",
    "TaskInfo",
    "ToolSession",
    "UsageError",
    "load_spec",
    "make",
    "tasks",
]

# These import OpenEnv, which takes seconds, and which `shipgym.analysis` does without.
_HOMES = {
    "TaskInfo": "listing",
    "ToolSession": "tool_session",
    "load_spec": "registry",
    "make": "registry",
    "tasks": "listing",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'shipgym' has no attribute {name!r}")
    return getattr(import_module(f"shipgym.core.{_HOMES[name]}"), name)
