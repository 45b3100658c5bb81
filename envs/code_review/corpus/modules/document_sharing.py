"""Share documents with people and by link

Editors can invite others, the owner can hand a document over, and a link gives anyone read access for a
limited time. Times are in hours and never negative.
"""

from enum import IntEnum

MAX_GUESTS = 3
MAX_LINK_HOURS = 168


class Access(IntEnum):
    """What someone may do, from least to most."""

    NONE = 0
    VIEW = 1
    COMMENT = 2
    EDIT = 3
    OWN = 4


class SharedDocument:
    """A document that starts with only its owner and no link. Guests are all other people with a grant."""

    def __init__(self, owner: str) -> None:
        self._grants = {owner: Access.OWN}
        self._link_until = 0

    def _granted(self, person: str) -> Access:
        """Return a person's own grant, `NONE` if there is none."""
        return self._grants.get(person, Access.NONE)

    def share(self, actor: str, person: str, level: Access = Access.VIEW) -> bool:
        """Raise a person's grant to `level` (`VIEW` by default), never lowering it; tell whether it changed.

        In this order: raise PermissionError if the actor's grant is below `EDIT`, ValueError if `level` is
        `NONE` or `OWN`, and OverflowError if a new person would make more than 3 guests.
        """
        if self._granted(actor) < Access.EDIT:
            raise PermissionError(actor)
        if not Access.NONE < level < Access.OWN:
            raise ValueError("that level cannot be shared")
        if person not in self._grants and len(self._grants) - 1 >= MAX_GUESTS:
            raise OverflowError("too many guests")
        if level <= self._granted(person):
            return False
        self._grants[person] = level
        return True

    def revoke(self, actor: str, person: str) -> Access:
        """Remove a person's grant and return it, or `NONE` if there was none.

        The owner may remove anyone else, and others only themselves. Otherwise raise PermissionError.
        """
        if self._granted(person) == Access.OWN:
            raise PermissionError("the owner cannot be removed")
        if actor != person and self._granted(actor) != Access.OWN:
            raise PermissionError(actor)
        return self._grants.pop(person, Access.NONE)

    def transfer(self, actor: str, person: str) -> None:
        """Make a guest the owner, leaving the old owner with `EDIT`.

        Raise PermissionError unless the actor is the owner; failing that, ValueError if `person` is no guest.
        """
        if self._granted(actor) != Access.OWN:
            raise PermissionError(actor)
        if person == actor or person not in self._grants:
            raise ValueError("only a guest can take over")
        self._grants[actor] = Access.EDIT
        self._grants[person] = Access.OWN

    def open_link(self, now: int, hours: int = 24) -> int:
        """Replace the link with one lasting `hours` (24 by default, clamped to 1..168); return its expiry."""
        self._link_until = now + min(MAX_LINK_HOURS, max(1, hours))
        return self._link_until

    def access_for(self, person: str, now: int) -> Access:
        """Return the person's grant, or `VIEW` if that is more and `now` is before the link's expiry."""
        by_link = Access.VIEW if now < self._link_until else Access.NONE
        return max(self._granted(person), by_link)

    def members(self) -> list[str]:
        """List everyone with a grant, highest first and then alphabetically."""
        return sorted(self._grants, key=lambda person: (-self._grants[person], person))
