"""Let roles inherit and deny permissions

Permissions are dotted names such as "doc.edit". A role may extend one parent and override it with rules of
its own, and a user's roles may expire.
"""


def specificity(rule: str, permission: str) -> int:
    """Score how closely a rule covers a permission, or return -1 if it does not. A leading "!" is ignored.

    An equal name scores its number of segments. A rule whose last segment is "*" covers all names that go on
    past the segments before it, and scores the number of those; so "*" alone scores 0.
    """
    pattern = rule.removeprefix("!").split(".")
    wanted = permission.split(".")
    if pattern == wanted:
        return len(pattern)
    fixed = len(pattern) - 1
    if pattern[-1] == "*" and len(wanted) > fixed and wanted[:fixed] == pattern[:fixed]:
        return fixed
    return -1


class AccessPolicy:
    """Roles and who holds them, initially none."""

    def __init__(self) -> None:
        self._rules: dict[str, list[str]] = {}
        self._parents: dict[str, str | None] = {}
        self._expiry: dict[tuple[str, str], int] = {}

    def define(self, role: str, rules: list[str], parent: str | None = None) -> None:
        """Create a role, by default without a parent. Rules allow, except that one starting with "!" denies.

        Raise ValueError if the role exists; failing that, KeyError for an unknown parent.
        """
        if role in self._rules:
            raise ValueError(f"{role} already exists")
        if parent is not None and parent not in self._rules:
            raise KeyError(parent)
        self._rules[role] = list(rules)
        self._parents[role] = parent

    def assign(self, user: str, role: str, today: int, duration: int = 90) -> int:
        """Give a role for `duration` days (90 by default) from day `today` (both at least 0).

        An assignment is never shortened. Return the day it expires, the first on which it no longer counts.
        Raise KeyError for an unknown role.
        """
        if role not in self._rules:
            raise KeyError(role)
        self._expiry[user, role] = max(self._expiry.get((user, role), 0), today + duration)
        return self._expiry[user, role]

    def verdict(self, role: str, permission: str) -> bool | None:
        """Tell whether a role allows or denies a permission, or return None if no rule covers it.

        The nearest role with a covering rule decides, going from this one up through its parents. Its most
        specific rule wins, and a denial wins a tie. Raise KeyError for an unknown role.
        """
        current: str | None = role
        while current is not None:
            scored = [(specificity(rule, permission), rule.startswith("!")) for rule in self._rules[current]]
            closeness, denied = max(scored, default=(-1, False))
            if closeness >= 0:
                return not denied
            current = self._parents[current]
        return None

    def can(self, user: str, permission: str, today: int) -> bool:
        """Tell whether one of the user's unexpired roles allows the permission and none of them denies it."""
        answers = [
            self.verdict(role, permission)
            for (holder, role), expires in self._expiry.items()
            if holder == user and today < expires
        ]
        return True in answers and False not in answers
