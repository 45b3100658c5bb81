"""One problem: the tree that the agent gets, the maintainers' own, and what is wrong between them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from code_review.changes.index import Edit, EscapedBug, Lines, Material, Mistake, Proven, Side
from code_review.changes.trees import Tree, with_tests_of


@dataclass(frozen=True)
class Fault:
    proven: Proven
    tests: frozenset[str]
    """Those that reveal it."""
    alone: Tree
    """The tree with this fault and no other."""
    places: tuple[Lines, ...]
    """In the tree that is shown."""

    @property
    def kind(self) -> str:
        return self.proven.kind if isinstance(self.proven, Mistake) else "escaped"


@dataclass(frozen=True)
class Problem:
    material: Material
    shown: Tree
    base: Tree | None
    """What a pull request is compared with."""
    true: Tree
    """With all the maintainers' tests."""
    faults: tuple[Fault, ...]
    left_out: tuple[str, ...]
    """Of the true tree's tests."""
    left_out_of_shown: tuple[str, ...]
    hidden: frozenset[str]


def pull_request(material: Material, mistakes: Sequence[Mistake], hidden: Collection[int] = ()) -> Problem:
    """Hidden tests are cut from both sides, so the diff does not show that they were there."""
    change, edits = material.change, [edit for mistake in mistakes for edit in mistake.edits]
    tests = [change.tests[at] for at in hidden]
    faults = [
        Fault(
            m,
            _ids(material, m),
            material.edited("after", m.edits),
            _places(material, "after", m.edits, edits),
        )
        for m in mistakes
    ]
    return Problem(
        material,
        shown=_without(material.edited("after", edits), (lines for test in tests for lines in test.after)),
        base=_without(material.tree("before"), (lines for test in tests for lines in test.before)),
        true=material.tree("after"),
        faults=tuple(faults),
        left_out=change.left_out,
        left_out_of_shown=change.left_out,
        hidden=frozenset(test.id for test in tests),
    )


def escaped_bug(material: Material, bug: EscapedBug) -> Problem:
    before, tests = material.tree("before"), _ids(material, bug)
    return Problem(
        material,
        shown=before,
        base=None,
        true=with_tests_of(material.edited("before", bug.edits), material.tree("after")),
        faults=(Fault(bug, tests, before, _places(material, "before", bug.edits, ())),),
        left_out=(*material.change.left_out, *bug.left_out),
        left_out_of_shown=material.change.left_out_before,
        hidden=tests,
    )


def _ids(material: Material, proven: Proven) -> frozenset[str]:
    return frozenset(material.change.tests[at].id for at in proven.tests)


def _places(
    material: Material, side: Side, edits: Iterable[Edit], applied: Sequence[Edit]
) -> tuple[Lines, ...]:
    """Where each edit lies, once those that are `applied` have been made."""
    tree, places = material.edited(side, applied), []
    for edit in edits:
        earlier = [other for other in applied if other.path == edit.path and other.start < edit.start]
        start = edit.start + sum(len(material.replacement(e)) - (e.end - e.start) for e in earlier)
        length = len(material.replacement(edit)) if edit in applied else edit.end - edit.start
        first = tree[edit.path].count(b"\n", 0, start) + 1
        places.append((edit.path, first, first + tree[edit.path].count(b"\n", start, start + length - 1)))
    return tuple(places)


def _without(tree: Tree, functions: Iterable[Lines]) -> Tree:
    cut = dict(tree)
    for path, first, last in sorted(set(functions), reverse=True):
        lines = cut[path].splitlines(keepends=True)
        above, below = lines[: first - 1], lines[last:]
        opens_block = _nearest_code(reversed(above)).rstrip().endswith(b":")
        if opens_block and _indent(_nearest_code(below)) < _indent(lines[first - 1]):
            above.append(lines[first - 1][: _indent(lines[first - 1])] + b"pass\n")
        elif any(line.strip() for line in below) and _indent(_nearest_code(below)) == _indent(
            lines[first - 1]
        ):
            below = below[next(at for at, line in enumerate(below) if line.strip()) :]
        else:
            above = [b"".join(above).rstrip() + b"\n"]
        cut[path] = b"".join([*above, *below])
    return cut


def _nearest_code(lines: Iterable[bytes]) -> bytes:
    return next((code for line in lines if (code := line.partition(b"#")[0]).strip()), b"")


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())
