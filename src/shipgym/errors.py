"""Errors whose message is written for the caller and holds no answer."""

from pydantic import ValidationError


class ShipgymError(Exception):
    """The base of every error that Shipgym raises on purpose."""


class UsageError(ShipgymError, ValueError):
    """The caller asked for something that cannot be done: a bad option, file or order of calls."""


class EnvironmentFault(ShipgymError, RuntimeError):
    """The environment itself failed. This is never turned into a reward."""


class Refusal(ShipgymError):
    """The rules do not allow this action now. It costs its step; the message says what would have worked."""


def explain(error: ValidationError, most: int = 5) -> str:
    """One line that names each bad field, without repeating its value."""
    problems = [
        f"{'.'.join(map(str, detail['loc']))}: {detail['msg']}".removeprefix(": ")
        for detail in error.errors()
    ]
    rest = f"; and {len(problems) - most} more" if len(problems) > most else ""
    return "; ".join(problems[:most]) + rest
