"""Says what to install when an optional library is missing."""

from importlib.util import find_spec

from shipgym.errors import UsageError


class MissingExtra(UsageError, ImportError):
    """Both, because an import raises it as often as a command does."""


def require_extra(extra: str, module: str, needed_by: str) -> None:
    if not find_spec(module):
        raise MissingExtra(f"{needed_by} needs the {extra} extra: pip install 'shipgym[{extra}]'.")
