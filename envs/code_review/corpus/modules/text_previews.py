"""Shorten and mask text in notification previews

Previews appear on lock screens, so they have to be short and must not give away whole addresses or
account numbers.
"""

import math

ELLIPSIS = "..."


def preview(body: str, width: int = 20) -> str:
    """Collapse whitespace to single spaces, trim it, and fit the text into `width` (20 by default).

    Text that is too long keeps as many whole words as fit with "..." after them; if not even one does,
    the first word is cut to fit. Raise ValueError if `width` is below 4.
    """
    if width <= len(ELLIPSIS):
        raise ValueError("no room for any text")
    flat = " ".join(body.split())
    if len(flat) <= width:
        return flat
    room = width - len(ELLIPSIS)
    cut = flat.rfind(" ", 0, room + 1)
    return flat[: room if cut == -1 else cut] + ELLIPSIS


def snippet(body: str, needle: str, radius: int = 5) -> str | None:
    """Show the first case-sensitive occurrence of `needle` with up to `radius` characters on each side.

    The radius is 5 by default, and "..." marks each side on which text was left out.
    Return None if `needle` is empty or absent.
    """
    at = body.find(needle)
    if not needle or at < 0:
        return None
    left = max(0, at - radius)
    right = at + len(needle) + radius
    return (ELLIPSIS if left > 0 else "") + body[left:right] + (ELLIPSIS if right < len(body) else "")


def mask_email(address: str) -> str:
    """Star out the part before the last "@", one "*" a character, except for its first quarter.

    The quarter is rounded up and at most 3 characters, but a part of 1 character is hidden altogether.
    Raise ValueError unless there is text on both sides of that "@".
    """
    mailbox, _, domain = address.rpartition("@")
    if not mailbox or not domain:
        raise ValueError("not an email address")
    shown = min(3, math.ceil(len(mailbox) / 4)) if len(mailbox) > 1 else 0
    return mailbox[:shown] + "*" * (len(mailbox) - shown) + "@" + domain


def mask_digits(text: str, visible: int = 4) -> str:
    """Replace all digits but the last `visible` (4 by default) with "*", leaving other characters alone.

    No more than half of the digits, rounded down, ever stay visible.
    """
    total = sum(char.isdigit() for char in text)
    to_hide = total - min(visible, total // 2)
    output = []
    for char in text:
        if char.isdigit() and to_hide > 0:
            output.append("*")
            to_hide -= 1
        else:
            output.append(char)
    return "".join(output)
