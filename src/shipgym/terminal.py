"""Results go to standard output; progress and remarks go to standard error."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

# Control characters, line separators, marks that reorder text, and halves of a character.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with each character that a terminal would obey spelled out, such as `\\x1b`."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


class PlainConsole(Console):
    """Obeys neither markup nor escape codes, because names come from users' files."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(markup=False, highlight=False, emoji=False, **settings)

    def render_str(self, text: str, **settings: Any) -> Text:
        return super().render_str("\n".join(map(printable, text.split("\n"))), **settings)


results = PlainConsole(soft_wrap=True)
remarks = PlainConsole(stderr=True, soft_wrap=True)

PIPED_WIDTH = 200

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, default=asdict, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None) -> None:
    table = Table(*header, title=title, box=box.SIMPLE_HEAD, title_justify="left")
    for row in rows:
        table.add_row(*map(_cell, row))
    width = None if results.is_terminal else PIPED_WIDTH
    PlainConsole(width=width).print(table)


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else printable(str(value))


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[..., None]]:
    """Yields a function to call as each unit of work ends."""
    if not remarks.is_terminal:
        remarks.print(f"{description} ({total})")
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=remarks, transient=True, disable=not remarks.is_terminal) as bar:
        task = bar.add_task(description, total=total)
        yield lambda *finished: bar.advance(task)
