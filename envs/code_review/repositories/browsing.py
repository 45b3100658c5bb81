"""What the verbs that only look show. Each says when there is more, and how to get it."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from posixpath import normpath

from code_review.changes.trees import Tree, is_source
from code_review.repositories import diffs
from shipgym.errors import Refusal

PAGE_LINES = 200
MOST_MATCHES = 60


def tidy_path(path: str | None) -> str:
    """The root is empty."""
    return normpath(f"/{(path or '').strip()}").lstrip("/")


def file_named(tree: Tree, path: str | None) -> str:
    if (name := tidy_path(path)) not in tree:
        near = [other for other in sorted(tree) if other.endswith(f"/{name}")] or get_close_matches(
            name, tree, 1
        )
        raise Refusal(f"There is no file {name!r}." + (f" Did you mean {near[0]}?" if near else ""))
    return name


def files_under(tree: Iterable[str], path: str | None) -> list[str]:
    folder = tidy_path(path)
    if not (found := [name for name in tree if not folder or f"{name}/".startswith(f"{folder}/")]):
        raise Refusal(f"There is nothing at {folder!r}.")
    return sorted(found, key=lambda name: (not is_source(name), name))


def list_files(tree: Tree, path: str | None) -> str:
    entries = (f"{name} ({len(tree[name].splitlines())} lines)" for name in files_under(tree, path))
    return _at_most(PAGE_LINES, entries, "There are more: name a folder.")


def find(tree: Tree, text: str, path: str | None) -> str:
    if not (wanted := text.strip().casefold()) or "\n" in wanted:
        raise Refusal("find takes a piece of one line.")
    matches = (
        f"{name}:{number}: {line.strip()}"
        for name in files_under(tree, path)
        if wanted in diffs.text_of(tree[name]).casefold()
        for number, line in enumerate(diffs.lines_of(tree[name]), 1)
        if wanted in line.casefold()
    )
    return (
        _at_most(MOST_MATCHES, matches, "There are more: narrow the text or the path.") or "No line holds it."
    )


def read(tree: Tree, path: str | None, first: int) -> str:
    name = file_named(tree, path)
    lines = diffs.lines_of(tree[name])
    if first > max(len(lines), 1):
        raise Refusal(f"{name} has {len(lines)} lines.")
    numbered = (f"{number:<5} {line}" for number, line in enumerate(lines[first - 1 :], first))
    rest = f"It has {len(lines)} lines: read on from line {first + PAGE_LINES}."
    return _at_most(PAGE_LINES, numbered, rest) or "It is empty."


def diff(base: Tree, head: Tree, path: str | None, first: int) -> str:
    name = file_named({**base, **head}, path)
    if base.get(name) == head.get(name):
        return f"The request does not change {name}."
    heading, *lines = diffs.shown(name, base, head)
    start = (
        next((at for at, line in enumerate(lines) if _number(line) >= first), len(lines)) if first > 1 else 0
    )
    following = next(filter(None, map(_number, lines[start + 2 * PAGE_LINES :])), None)
    rest = f"There is more: go on from line {following}." if following else "The rest only removes lines."
    return f"{heading}\n{_at_most(2 * PAGE_LINES, iter(lines[start:]), rest)}"


def _number(line: str) -> int:
    return int(line[1:].split()[0]) if line.startswith((" ", "+")) else 0


def _at_most(count: int, lines: Iterator[str], if_more: str) -> str:
    page = list(islice(lines, count + 1))
    return "\n".join([*page[:count], *[f"[{if_more}]"] * (len(page) > count)])
