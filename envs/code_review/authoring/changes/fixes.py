"""The parts of a change that might be one maintainer's fix of one bug."""

import re
from collections.abc import Collection, Iterator

from code_review.authoring.changes.source import Source, line_starts
from code_review.authoring.changes.survey import Survey
from code_review.changes.index import Edit
from code_review.repositories.diffs import Opcode

LARGEST_FIX = 30
MOST_TRIED = 12
_NEW_INTERFACE = re.compile(rb"^\s*(def|class) [A-Za-z]", re.MULTILINE)
_IMPORT = re.compile(rb"^(import|from) ", re.MULTILINE)


def possible_fixes(known: Survey, tests: Collection[str]) -> list[list[Edit]]:
    """The hunks of a function that the tests run, a hunk outside any, or a file's. Smallest first."""
    found = [
        (size, [_edit(source, hunk) for hunk in hunks])
        for source in known.sources.values()
        if source.before and source.after and tests
        for hunks in _groups(source, known, set(tests))
        if (size := sum(b - a + d - c for _, a, b, c, d in hunks)) <= LARGEST_FIX
        and not any(_NEW_INTERFACE.search(_added(source, hunk)) for hunk in hunks)
    ]
    return [edits for _, edits in sorted(found, key=lambda fix: fix[0])[:MOST_TRIED]]


def _groups(source: Source, known: Survey, tests: set[str]) -> Iterator[list[Opcode]]:
    imports = [
        hunk for hunk in source.differences if _IMPORT.search(_added(source, hunk)) and hunk[0] == "insert"
    ]
    by_function: dict[object, list[Opcode]] = {}
    for hunk in source.differences:
        function = source.function_at(hunk[3] + 1) or source.function_at(hunk[3])
        lines = range(function.lineno, (function.end_lineno or 0) + 1) if function else ()
        is_run = any(not tests.isdisjoint(known.reach.get((source.path, line), ())) for line in lines)
        if hunk not in imports and (
            is_run or (not function and b"version" not in _added(source, hunk).lower())
        ):
            by_function.setdefault(function or hunk, []).append(hunk)
    yield from by_function.values()
    if len(by_function) > 1 or imports:
        yield sorted(
            [*imports, *(hunk for hunks in by_function.values() for hunk in hunks)], key=lambda h: h[1]
        )


def _added(source: Source, hunk: Opcode) -> bytes:
    return source.after[source.starts[hunk[3]] : source.starts[hunk[4]]]


def _edit(source: Source, hunk: Opcode) -> Edit:
    old = line_starts(source.before)
    return source.splice(
        old[hunk[1]], old[hunk[2]], ("after", source.starts[hunk[3]], source.starts[hunk[4]])
    )
