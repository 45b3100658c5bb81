"""Every mistake that might be planted in one change."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random

from code_review.authoring.changes import expressions, statements
from code_review.authoring.changes.source import Candidate, Function, Source, line_starts
from code_review.changes.index import Span

LONGEST_HUNK = 20
# These are rarely possible and harder to see, so they are tried first.
UNSEEN = (
    "stale_caller",
    "dropped_hunk",
    "changed_default",
    "alias",
    "missed_branch",
    "state_after_exception",
)


def candidates(sources: Sequence[Source], rng: Random) -> list[Candidate]:
    """The kinds take turns, so that a budget is not spent on the commonest."""
    changed = {f.name for source in sources for f in source.functions if _is_touched(source, f)}
    by_kind: dict[str, list[Candidate]] = {kind: [] for kind in UNSEEN}
    for source in sources:
        for candidate in [*_in_changed_lines(source), *_defaults(source), *_dropped_hunks(source, changed)]:
            by_kind.setdefault(candidate.kind, []).append(candidate)
    queues = [rng.sample(found, len(found)) for found in by_kind.values()]
    queues[len(UNSEEN) :] = rng.sample(queues[len(UNSEEN) :], len(queues) - len(UNSEEN))
    return [candidate for turn in zip_longest(*queues) for candidate in turn if candidate]


def _is_touched(source: Source, function: Function) -> bool:
    return not source.added.isdisjoint(range(function.lineno, (function.end_lineno or 0) + 1))


def _in_changed_lines(source: Source) -> Iterator[Candidate]:
    for node in ast.walk(source.module):
        if getattr(node, "lineno", None) not in source.added or _is_beside_the_point(source, node):
            continue
        for kind, operator in (expressions.OPERATORS | statements.OPERATORS).items():
            for edit in operator(source, node):
                if source.after.count(b"\n", 0, edit.start) + 1 in source.added:
                    yield Candidate(kind, node.lineno, (edit,))  # type: ignore[attr-defined]


def _is_beside_the_point(source: Source, node: ast.AST) -> bool:
    """Nothing says how a message must read, and before Python 3.12 an f-string's parts have no true place."""
    child = node
    for parent in source.ancestors(node):
        if isinstance(parent, ast.JoinedStr | ast.Raise | ast.arguments | ast.Assert):
            return True
        if child in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
            return True
        if isinstance(parent, ast.Assign) and re.search(
            "version|__all__", ast.unparse(parent.targets[0]), re.I
        ):
            return source.function_at(parent.lineno) is None
        child = parent
    return False


def _defaults(source: Source) -> Iterator[Candidate]:
    for function in source.functions:
        for default in [*function.args.defaults, *function.args.kw_defaults]:
            if default and default.lineno in source.added:
                edits = [*expressions.flipped_flag(source, default), *expressions.off_by_one(source, default)]
                yield from (Candidate("changed_default", default.lineno, (edit,)) for edit in edits)


def _dropped_hunks(source: Source, changed: set[str]) -> Iterator[Candidate]:
    """One place is left as it was. If it calls a function that did change, it is a caller not updated."""
    old_starts = line_starts(source.before)
    for _, old_start, old_end, start, end in source.differences:
        function = source.function_at(start + 1) or source.function_at(start)
        if (
            not function
            or max(end - start, old_end - old_start) > LONGEST_HUNK
            or len(source.differences) < 2
        ):
            continue
        old: Span = "before", old_starts[old_start], old_starts[old_end]
        edit = source.splice(source.starts[start], source.starts[end], *[old] * (old_start < old_end))
        called = set(re.findall(r"(\w+)\(", source.before[old[1] : old[2]].decode(errors="replace")))
        kind = "stale_caller" if called & (changed - {function.name}) else "dropped_hunk"
        yield Candidate(kind, function.body[-1].lineno, (edit,))


def blends_in(source: Source, spoilt: bytes) -> bool:
    """Whether it leaves no line longer than the file's own."""
    longest = max(map(len, source.after.splitlines()))
    return spoilt != source.after and max(map(len, spoilt.splitlines())) <= longest
