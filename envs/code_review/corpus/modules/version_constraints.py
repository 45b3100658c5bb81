"""Resolve plugin versions against constraints

A manifest may now ask for a range such as ">=1.2, <2" or "^1.4". The installer picks the newest release
that fits.
"""

from typing import NamedTuple


class Version(NamedTuple):
    """A release number, ordered field by field."""

    major: int
    minor: int = 0
    patch: int = 0


def parse_version(text: str) -> Version:
    """Read one to three dot-separated runs of digits; missing fields are 0. Otherwise raise ValueError."""
    fields = text.split(".")
    if len(fields) > 3 or not all(field.isdecimal() for field in fields):
        raise ValueError(f"bad version: {text!r}")
    return Version(*map(int, fields))


def caret_ceiling(base: Version) -> Version:
    """Add 1 to the first non-zero field (to `patch` if all are zero) and zero the fields after it."""
    if base.major > 0:
        return Version(base.major + 1)
    if base.minor > 0:
        return Version(0, base.minor + 1)
    return Version(0, 0, base.patch + 1)


def _holds(candidate: Version, clause: str) -> bool:
    """Test one clause: an operator directly followed by a version, which `parse_version` reads.

    The operators >=, <=, >, < and != compare as usual, and = or no operator means equal. Both ^ and ~ allow
    the version itself and later ones: ^ below its `caret_ceiling`, ~ below its next minor release.
    Raise ValueError for any other operator.
    """
    digits = clause.lstrip("<>=!^~")
    symbol = clause.removesuffix(digits) or "="
    base = parse_version(digits)
    outcomes = {
        "=": candidate == base,
        "!=": candidate != base,
        ">=": candidate >= base,
        "<=": candidate <= base,
        ">": candidate > base,
        "<": candidate < base,
        "^": base <= candidate < caret_ceiling(base),
        "~": base <= candidate < Version(base.major, base.minor + 1),
    }
    if symbol not in outcomes:
        raise ValueError(f"bad operator: {symbol!r}")
    return outcomes[symbol]


def satisfies(release: str, constraint: str) -> bool:
    """Tell whether all comma-separated clauses hold, testing from the left until one fails.

    Spaces around a clause are ignored. The constraint "*" allows any well-formed release.
    """
    candidate = parse_version(release)
    if constraint == "*":
        return True
    return all(_holds(candidate, clause.strip()) for clause in constraint.split(","))


def newest(releases: list[str], constraint: str = "*") -> str | None:
    """Return the highest release that fits (by default "*"), the first listed on a tie, or None."""
    fitting = [release for release in releases if satisfies(release, constraint)]
    if not fitting:
        return None
    return max(fitting, key=parse_version)
