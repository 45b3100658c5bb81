"""Results go to standard output; progress and remarks go to standard error."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

# Markup is off, because names come from users' files.
results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
remarks = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

PIPED_WIDTH = 200

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, default=asdict, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None) -> None:
    table = Table(*header, title=title, box=box.SIMPLE_HEAD, title_justify="left")
    for row in rows:
        table.add_row(*map(_cell, row))
    width = None if results.is_terminal else PIPED_WIDTH
    Console(markup=False, highlight=False, emoji=False, width=width).print(table)


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else str(value)


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[..., None]]:
    """Yields a function to call as each unit of work ends."""
    if not remarks.is_terminal:
        remarks.print(f"{description} ({total})")
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=remarks, transient=True, disable=not remarks.is_terminal) as bar:
        task = bar.add_task(description, total=total)
        yield lambda *finished: bar.advance(task)
