"""The repository that a person sees: the request's changes, their own, and the files that they have read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from code_review.changes.trees import Tree, is_source
from code_review.repositories import browsing, diffs
from code_review.repositories.world import Checkout
from shipgym.core.html import render
from shipgym.core.scene import Scene
from shipgym.viewer.code import Line, diff, listing, numbered

MOST_OPEN = 4
"""Of the files that were read, the latest are shown whole."""


@dataclass(frozen=True)
class Pane:
    path: str
    code: str
    first_line: int
    text: str = ""


def draw(checkout: Checkout, scene: Scene) -> str:
    problem, files = checkout.problem, checkout.files

    def pane(path: str, lines: list[Line], text: str = "") -> Pane:
        def click(number: int) -> tuple[str, dict[str, Any]]:
            return "comment", {"path": path, "line": number}

        may_comment = scene.live and problem.base is not None
        code = listing(lines, click if may_comment else None, _notes(checkout, path))
        return Pane(path, code, next((line.number for line in lines if line.number), 1), text)

    def changes(before: Tree, paths: Iterable[str]) -> list[Pane]:
        return [pane(path, diff(_lines(before, path), _lines(files, path))) for path in paths]

    requested = diffs.changed_paths(problem.base, problem.shown) if problem.base is not None else []
    touched = [path for path in _named(scene, "read", "edit", "write") if path in files]
    opened = touched[:MOST_OPEN] if scene.live else []
    asked_for = _named(scene, "diff")
    shown = [path for path in requested if is_source(path) or path in asked_for]
    return render(
        __package__,
        "page.html",
        seen=scene.seen,
        live=scene.live,
        requested=changes(problem.base or {}, shown),
        also_changed=[path for path in requested if path not in shown],
        own=changes(problem.shown, diffs.changed_paths(problem.shown, files)),
        opened=[pane(path, numbered(_lines(files, path)), diffs.text_of(files[path])) for path in opened],
        files=browsing.files_under(files, None),
        remarks=checkout.remarks,
        line_read=scene.actions[-1].get("line") or 1
        if opened and scene.seen.last_action_type == "read"
        else None,
    )


def _lines(tree: Tree, path: str) -> list[str]:
    return diffs.lines_of(tree.get(path, b""))


def _named(scene: Scene, *verbs: str) -> list[str]:
    """The files of those actions, the latest first."""
    paths = [browsing.tidy_path(str(a.get("path"))) for a in scene.accepted if a["action_type"] in verbs]
    return list(dict.fromkeys(reversed(paths)))


def _notes(checkout: Checkout, path: str) -> dict[int, list[str]]:
    """Each comment, on its line as the file now stands. One whose line is gone is only listed."""
    notes, origins = defaultdict(list), checkout.origins.get(path)
    for remark in checkout.remarks:
        if remark.path == path and (origins is None or remark.line in origins):
            notes[origins.index(remark.line) + 1 if origins else remark.line].append(remark.text)
    return notes
