"""Add numbered pages to the list endpoints

Pages are numbered from 1. Responses say which rows they hold, and the footer links to nearby pages.
"""

from typing import NamedTuple

MAX_PAGE_SIZE = 50


class Page(NamedTuple):
    """The 1-based first and last row of a page, both included, and its neighbours (None at either end)."""

    first_row: int
    last_row: int
    previous: int | None
    following: int | None


def page_count(total: int, size: int) -> int:
    """Return how many pages `total` rows fill. A partial page counts, and there is always at least 1.

    Raise ValueError if `total` is negative or `size` is outside 1 to 50 inclusive.
    """
    if total < 0:
        raise ValueError("negative row count")
    if not 1 <= size <= MAX_PAGE_SIZE:
        raise ValueError("unsupported page size")
    return max(1, (total + size - 1) // size)


def locate(total: int, number: int, size: int = 20) -> Page:
    """Describe page `number`, with `size` rows to a page (20 by default).

    The only page of an empty list has 0 as its first and last row. Raise as `page_count` does, and then
    IndexError if there is no such page.
    """
    pages = page_count(total, size)
    if number < 1 or number > pages:
        raise IndexError("no such page")
    if total == 0:
        return Page(0, 0, None, None)
    skipped = (number - 1) * size
    return Page(
        skipped + 1,
        min(total, skipped + size),
        number - 1 if number > 1 else None,
        number + 1 if number < pages else None,
    )


def footer_links(current: int, pages: int, radius: int = 2) -> list[int | None]:
    """List, ascending, the first page, the last, and those at most `radius` (default 2) from `current`.

    Each run of omitted pages is shown as one None, even a run of one page.
    """
    links: list[int | None] = []
    shown = 0
    for number in range(1, pages + 1):
        if number not in (1, pages) and abs(number - current) > radius:
            continue
        if number - shown > 1:
            links.append(None)
        links.append(number)
        shown = number
    return links
