"""The difference between two trees."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from code_review.changes.trees import Tree, is_source

Opcode = tuple[str, int, int, int, int]

CONTEXT = 3
LINE_CHARACTERS = 1_000
_CHANGE_LOG = re.compile(
    r"(.*/)?(change(s|log)|history|news|release[-_]?notes|releases|whatsnew)(\.(md|rst|txt))?", re.I
)
_RULE = re.compile(r"\s*([^\w\s])\1{2,}\s*")


def text_of(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="replace")


def lines_of(content: bytes) -> list[str]:
    """Broken where Python breaks them."""
    lines = map(text_of, content.splitlines())
    return [line[:LINE_CHARACTERS] + " [The rest is cut.]" * (len(line) > LINE_CHARACTERS) for line in lines]


def changed_paths(before: Tree, after: Tree) -> list[str]:
    """The package's own files come first."""
    changed = (path for path in {*before, *after} if before.get(path) != after.get(path))
    return sorted(changed, key=lambda path: (not is_source(path), path))


@lru_cache(maxsize=256)
def hunks(before: bytes, after: bytes) -> list[list[Opcode]]:
    """Each with its context. Lines count from 0."""
    matcher = SequenceMatcher(None, before.splitlines(), after.splitlines())
    return [list(group) for group in matcher.get_grouped_opcodes(CONTEXT)]


def differences(before: bytes, after: bytes) -> list[Opcode]:
    return [opcode for hunk in hunks(before, after) for opcode in hunk if opcode[0] != "equal"]


def shown(path: str, before: Tree, after: Tree) -> Iterator[str]:
    """As a unified diff, with each line's number in the new file."""
    old, new = lines_of(before.get(path, b"")), lines_of(after.get(path, b""))
    yield f"--- {path}{' (new)' * (path not in before)}{' (deleted)' * (path not in after)}"
    for place, hunk in enumerate(hunks(before.get(path, b""), after.get(path, b""))):
        yield from ["..."] * bool(place)
        for tag, old_start, old_end, start, end in hunk:
            if tag != "equal":
                yield from (f"-     {line}" for line in old[old_start:old_end])
            yield from (f"{' ' if tag == 'equal' else '+'}{at + 1:<4} {new[at]}" for at in range(start, end))


def release_notes(before: Tree, after: Tree) -> list[str]:
    """The lines that the change log gained, in order, and without the rules under its headings."""
    for path in sorted(filter(_CHANGE_LOG.fullmatch, after), key=lambda path: (path.count("/"), path)):
        lines, gained = after[path].splitlines(), differences(before.get(path, b""), after[path])
        added = [text_of(line).rstrip() for *_, start, end in gained for line in lines[start:end]]
        if notes := [line for line in added if line and not _RULE.fullmatch(line)]:
            return notes
    return []
