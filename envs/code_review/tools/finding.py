"""What the linter reports, and the form in which it travels between processes."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass


@dataclass(frozen=True, order=True)
class Finding:
    line: int
    symbol: str
    message: str
    serious: bool  # fatal, error or warning, as opposed to a matter of style


def encode(findings: Iterable[Finding]) -> bytes:
    """One line of JSON. The line break tells a whole reply from a cut one."""
    return json.dumps([astuple(finding) for finding in findings]).encode() + b"\n"


def decode(reply: bytes) -> tuple[Finding, ...]:
    return tuple(Finding(*fields) for fields in json.loads(reply))
