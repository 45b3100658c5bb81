"""What a scripted policy can read from the text that a model gets."""

import re
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any

from code_review.models import CodeReviewObservation as Seen
from code_review.repositories.view import REVIEWING

Action = dict[str, Any]
Script = Generator[Action, Seen, None]

DONE: Action = {"action_type": "done"}
RUN_TESTS: Action = {"action_type": "run_tests"}
_DIFF_LINE = re.compile(r"([ +])(\d[\d ]{3}\d*) (.*)|-     (.*)")


@dataclass
class Hunk:
    path: str
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    added: dict[int, str] = field(default_factory=dict)
    """By line number."""

    def as_edit(self, lines: list[str]) -> Action:
        return {
            "action_type": "edit",
            "path": self.path,
            "search": "\n".join(self.new),
            "replace": "\n".join(lines),
        }


def is_review(seen: Seen) -> bool:
    return seen.text.startswith(REVIEWING)


def hunks_in(text: str) -> list[Hunk]:
    hunks: list[Hunk] = []
    for line in text.split("\n"):
        if heading := re.fullmatch(r"--- (\S+\.py)( \(\w+\))?", line):
            hunks.append(Hunk(heading[1]))
        elif hunks and line == "...":
            hunks.append(Hunk(hunks[-1].path))
        elif hunks and (found := _DIFF_LINE.fullmatch(line)):
            mark, number, new, old = found.groups()
            hunks[-1].old += [] if mark == "+" else [new if mark else old]
            hunks[-1].new += [new] if mark else []
            hunks[-1].added |= {int(number): new} if mark == "+" else {}
    return [hunk for hunk in hunks if hunk.new]


def source_files(seen: Seen) -> list[str]:
    """From the first observation."""
    listed = re.findall(r"[\w./-]+\.py\b", seen.text.rpartition("\n")[2])
    return list(dict.fromkeys([hunk.path for hunk in hunks_in(seen.text)] or listed or ["setup.py"]))


def comment(path: str, line: int) -> Action:
    return {"action_type": "comment", "path": path, "line": line, "comment_text": "This is wrong."}


def write(path: str, code: str) -> Action:
    return {"action_type": "write", "path": path, "code": code}


def all_pass(seen: Seen) -> bool:
    return bool(re.search(r"^[1-9]\d* passed, 0 failed", seen.text, re.MULTILINE))
