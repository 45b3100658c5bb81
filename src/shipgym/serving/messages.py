"""Checks what callers send before OpenEnv sees it, and words the errors that go back."""

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any

from pydantic_core import from_json

from shipgym.errors import UsageError
from shipgym.serving.settings import MAX_MESSAGE_BYTES

MAX_DEPTH = 32
MAX_INTEGER = 2**64
TOO_LARGE = f"The message is too large: the limit is {MAX_MESSAGE_BYTES} bytes."


def read_object(raw: str | bytes) -> dict[str, Any]:
    """Parse a message, refusing everything that OpenEnv could not send back inside an error."""
    try:
        # Unlike the standard library's, this parser refuses lone surrogates and runaway nesting.
        message = from_json(raw, allow_inf_nan=False)
    except ValueError as error:
        hint = " (a lone surrogate?)" if "hex escape" in str(error) else ""
        raise UsageError(f"Invalid JSON: {error}{hint}. NaN and Infinity are not JSON.") from None
    if not isinstance(message, dict):
        raise UsageError("The message must be a JSON object.")
    _check_values(message.values(), depth=1)
    return message


def _check_values(values: Iterable[Any], depth: int) -> None:
    if depth > MAX_DEPTH:
        raise UsageError(f"The message is nested too deeply: the limit is {MAX_DEPTH} levels.")
    for value in values:
        if isinstance(value, dict):
            _check_values(value.values(), depth + 1)
        elif isinstance(value, list):
            _check_values(value, depth + 1)
        elif isinstance(value, int) and abs(value) > MAX_INTEGER:
            raise UsageError("An integer in the message is too large: the limit is 64 bits.")
        elif isinstance(value, float) and not isfinite(value):
            raise UsageError("A number in the message is too large to be finite.")


def without_input(errors: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Pydantic's error details, less the values that were sent."""
    return [{"type": error["type"], "loc": error["loc"], "msg": error["msg"]} for error in errors]
