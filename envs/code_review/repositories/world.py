"""The state of one review."""

from dataclasses import dataclass, field
from functools import cached_property

from code_review.repositories.generator import Request
from code_review.repositories.grading import Verdict, grade
from code_review.repositories.problem import Problem
from code_review.repositories.remarks import Remark, read_remarks
from code_review.sandbox.trees import TreeSandbox


@dataclass
class Checkout:
    request: Request
    sandbox: TreeSandbox
    max_steps: int
    files: dict[str, bytes]
    origins: dict[str, list[int]] = field(default_factory=dict)
    """For each line of an edited file, the line that it was, or that it took the place of."""
    remarks: list[Remark] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    output: str = ""
    over: bool = False

    @property
    def problem(self) -> Problem:
        return self.request.problem

    @property
    def approved(self) -> bool:
        return self.actions[-1:] == ["approve"]

    @cached_property
    def verdict(self) -> Verdict:
        """Of the files as they are when it is first asked for, which is at the end."""
        return grade(self.problem, self.files, self.sandbox)

    @cached_property
    def remarks_read(self) -> tuple[int, int]:
        return read_remarks(self.remarks, self.problem, self.files, self.verdict, self.sandbox)
