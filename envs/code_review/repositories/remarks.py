"""Which of a review's comments name a fault."""

from collections.abc import Sequence
from dataclasses import dataclass

from code_review.changes.trees import Tree
from code_review.repositories.grading import Verdict, is_part_of_fix
from code_review.repositories.problem import Fault, Problem
from code_review.sandbox.trees import TreeSandbox

NEAR_LINES = 2
# Where code is missing there is no faulty line, so any line around the gap will do.
NEAR_A_GAP = 8
GAPS = ("dropped_hunk", "stale_caller", "dropped_statement", "missed_branch", "state_after_exception")
STRAYS_TRIED = 4


@dataclass(frozen=True)
class Remark:
    path: str
    line: int
    """In the file as it was first shown."""
    text: str


def read_remarks(
    remarks: Sequence[Remark], problem: Problem, files: Tree, verdict: Verdict, sandbox: TreeSandbox
) -> tuple[int, int]:
    """How many faults they name, and how many of them name none."""
    named = 0
    strays = [remark for remark in remarks if not any(_is_on(remark, fault) for fault in problem.faults)]
    for fault, mended in zip(problem.faults, verdict.mended, strict=True):
        # A fault may be fixed elsewhere than it was planted, and that place is then as good as ours.
        on_its_fix = [
            remark
            for remark in strays[: STRAYS_TRIED * mended]
            if is_part_of_fix(remark.path, _around(remark.line), problem, fault, files, sandbox)
        ]
        named += bool(on_its_fix) or any(_is_on(remark, fault) for remark in remarks)
        strays = [remark for remark in strays if remark not in on_its_fix]
    return named, len(strays)


def _around(line: int) -> range:
    return range(line - NEAR_LINES, line + NEAR_LINES + 1)


def _is_on(remark: Remark, fault: Fault) -> bool:
    near = NEAR_A_GAP if fault.kind in GAPS else NEAR_LINES
    return any(
        path == remark.path and first - near <= remark.line <= last + near
        for path, first, last in fault.places
    )
