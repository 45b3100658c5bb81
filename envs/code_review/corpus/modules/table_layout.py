"""Fit report tables to the terminal

Wide tables used to wrap and become unreadable. Columns now shrink, widest first, and numbers line up on
the right.
"""

MIN_WIDTH = 3


def natural_widths(rows: list[list[str]]) -> list[int]:
    """Return the length of the longest cell of each column, at least 1. Rows may differ in length."""
    widths = [1] * max((len(row) for row in rows), default=0)
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], len(cell))
    return widths


def shrink(widths: list[int], available: int, gap: int = 2) -> list[int]:
    """Return new widths that fit in `available`, with `gap` (2 by default) spaces between columns.

    One character at a time comes off the widest column, the leftmost on a tie. No column is shrunk below 3:
    raise ValueError if that would be needed. With no columns the result is empty.
    """
    if not widths:
        return []
    fitted = list(widths)
    excess = sum(fitted) + gap * (len(fitted) - 1) - available
    while excess > 0:
        widest = fitted.index(max(fitted))
        if fitted[widest] <= MIN_WIDTH:
            raise ValueError("the table cannot fit")
        fitted[widest] -= 1
        excess -= 1
    return fitted


def fit_cell(cell: str, width: int, heading: bool = False) -> str:
    """Make a cell exactly `width` (at least 1) long. One that is too long is cut and ends in "~".

    A heading (not the default) is centred, with an odd space on the right. Otherwise a cell of only digits
    is aligned right and any other left.
    """
    spare = width - len(cell)
    if spare < 0:
        return cell[: width - 1] + "~"
    if heading:
        before = spare // 2
        return " " * before + cell + " " * (spare - before)
    return cell.rjust(width) if cell.isdigit() else cell.ljust(width)


def render(rows: list[list[str]], available: int = 20) -> list[str]:
    """Lay out the rows within `available` characters (20 by default), one line each.

    The first row holds the headings. Columns are 2 spaces apart, a cell that a short row lacks shows "-",
    and lines lose their trailing spaces.
    """
    widths = shrink(natural_widths(rows), available)
    lines = []
    for number, row in enumerate(rows):
        padded = row + ["-"] * (len(widths) - len(row))
        cells = [fit_cell(cell, width, number == 0) for cell, width in zip(padded, widths, strict=True)]
        lines.append("  ".join(cells).rstrip())
    return lines
