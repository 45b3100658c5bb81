"""Whether a reviewer could know what is right without the hidden tests."""

import ast
import builtins
import keyword
import re
from collections.abc import Collection

from code_review.authoring.changes.signs import has_original_in_diff
from code_review.authoring.changes.source import Candidate, Source
from code_review.changes.index import Edit, Evidence, Material
from code_review.changes.trees import is_test_side
from code_review.repositories.diffs import changed_paths, release_notes, text_of
from code_review.repositories.examples import Example
from code_review.repositories.remarks import GAPS
from code_review.repositories.witness import RAISES

UNDEFINED = ("NameError", "UnboundLocalError")
ACCIDENTS = (
    "AttributeError",
    "IndexError",
    "KeyError",
    "RecursionError",
    "TypeError",
)
_COMMON = {
    *keyword.kwlist,
    *dir(builtins),
    "self",
    "value",
    "args",
    "kwargs",
    "name",
    "data",
    "result",
    "text",
}
_EXACTING = re.compile(rb"^\s*(raise|def|class)\b", re.MULTILINE)
_TEXT = re.compile(rb"""(["'])([^"'\n]{3,})\1""")
_WORD = re.compile(r"[A-Za-z_]\w{3,}")


def new_prose(material: Material) -> set[str]:
    """The words that the change adds to its description and its docs."""
    before, after = material.tree("before"), material.tree("after")
    lines = [material.change.message or "", *release_notes(before, after)]
    for path in changed_paths(before, after):
        if path.lower().endswith((".md", ".rst", ".txt")) and not is_test_side(path):
            lines += map(
                text_of, set(after.get(path, b"").splitlines()) - set(before.get(path, b"").splitlines())
            )
    return set(_WORD.findall("\n".join(lines)))


def evidence(
    source: Source, candidate: Candidate, example: Example, worked_before: bool, prose: Collection[str]
) -> Evidence | None:
    if worked_before:
        return "regression"  # The other side of the diff does it right.
    # Where code is left out, a crash may only mean that the input was never meant to work.
    accidents = UNDEFINED if candidate.kind in GAPS else (*UNDEFINED, *ACCIDENTS)
    if example.wrong.removeprefix(RAISES) in accidents and not example.right.startswith(RAISES):
        return "crash"
    return "documented" if is_documented(source, candidate, prose) else None


def is_documented(source: Source, candidate: Candidate, prose: Collection[str]) -> bool:
    edit = candidate.edits[0]
    first, last = (source.after.count(b"\n", 0, at) for at in (edit.start, max(edit.start, edit.end - 1)))
    spoilt = (
        set(_WORD.findall(text_of(source.after[source.starts[first] : source.starts[last + 1]]))) - _COMMON
    )
    function = source.function_at(candidate.line)
    docstring = set(_WORD.findall((function and ast.get_docstring(function)) or ""))
    is_described = function and function.name in prose and not function.name.startswith("_")
    return bool(is_described) or not spoilt.isdisjoint({*prose, *docstring})


def can_be_restored(material: Material, edit: Edit) -> bool:
    """Not if a `raise`, a definition or a text is then nowhere to be read: tests may ask for it exactly."""
    true, spoilt = material.tree("after")[edit.path], material.edited("after", [edit])[edit.path]
    before = material.tree("before").get(edit.path, b"")
    removed, added = true[edit.start : edit.end], material.replacement(edit)
    if len(_EXACTING.findall(removed)) > len(_EXACTING.findall(added)):
        return has_original_in_diff(material, edit)
    return added.count(b"\n") >= removed.count(b"\n") or all(
        text in spoilt or text in before for _, text in _TEXT.findall(removed)
    )
