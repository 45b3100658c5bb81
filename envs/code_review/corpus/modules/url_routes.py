"""Add a route table with placeholders and reverse lookup

Handlers are registered under patterns such as "/users/:id" or "/files/*", and links are built from the
same table so that they cannot drift apart.
"""


def _segments(path: str) -> list[str]:
    """Cut off everything from the first "?", then split on "/" and drop empty segments."""
    return [segment for segment in path.partition("?")[0].split("/") if segment]


def _capture(pattern: list[str], actual: list[str]) -> dict[str, str] | None:
    """Return what a pattern captures from the segments of a whole path, or None if it does not match.

    ":x" captures one segment as "x". A final "*" captures one or more, joined with "/", as "*".
    Any other segment must be equal.
    """
    if len(actual) < len(pattern):
        return None
    captured = {}
    for position, expected in enumerate(pattern):
        if expected == "*":
            captured["*"] = "/".join(actual[position:])
            return captured
        if expected.startswith(":"):
            captured[expected[1:]] = actual[position]
        elif expected != actual[position]:
            return None
    return captured if len(actual) == len(pattern) else None


class Router:
    """Named routes, initially none."""

    def __init__(self) -> None:
        self._routes: dict[str, list[str]] = {}

    def register(self, handler: str, template: str) -> int:
        """Add a route and return how many there now are.

        Raise ValueError if the handler has a route already, or if "*" is a segment other than the last.
        """
        pattern = _segments(template)
        if handler in self._routes:
            raise ValueError(f"{handler} is already registered")
        if "*" in pattern[:-1]:
            raise ValueError("a wildcard must come last")
        self._routes[handler] = pattern
        return len(self._routes)

    def resolve(self, path: str) -> tuple[str, dict[str, str]] | None:
        """Return the handler and captures of the best matching route, or None.

        The best route has the fewest captures, then the most segments, then was registered first.
        """
        options = []
        for handler, pattern in self._routes.items():
            captured = _capture(pattern, _segments(path))
            if captured is not None:
                options.append((handler, captured))
        if not options:
            return None
        return min(options, key=lambda option: (len(option[1]), -len(self._routes[option[0]])))

    def url_for(self, handler: str, arguments: dict[str, str] | None = None) -> str:
        """Build a path that starts with "/", filling each capture from `arguments` (none by default).

        Unused arguments are appended as "?a=1&b=2", sorted by name. Nothing is escaped.
        Raise KeyError for an unknown handler or a missing argument.
        """
        unused = dict(arguments or {})
        filled = [
            unused.pop(segment.removeprefix(":")) if segment[0] == ":" or segment == "*" else segment
            for segment in self._routes[handler]
        ]
        path = "/" + "/".join(filled)
        if not unused:
            return path
        return path + "?" + "&".join(f"{label}={unused[label]}" for label in sorted(unused))
