"""What the linter reports."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Finding:
    line: int
    symbol: str
    message: str
    serious: bool  # fatal, error or warning, as opposed to a matter of style


TOO_SLOW = Finding(1, "lint-too-slow", "pylint ran out of CPU time on this code", serious=True)
TOO_BIG = Finding(1, "lint-out-of-memory", "pylint ran out of memory on this code", serious=True)
CRASHED = Finding(1, "lint-crashed", "pylint crashed on this code", serious=True)
