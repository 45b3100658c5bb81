"""What a code-review server can be given."""

import sys
from pathlib import Path
from typing import Self

from pydantic import Field

from code_review.changes import index
from code_review.corpus.index import BUNDLED, Corpus, load_corpus
from code_review.sandbox import Sandbox, missing_confinement, shared_sandbox
from code_review.sandbox.trees import TreeSandbox, shared_tree_sandbox
from code_review.tools.linter import shared_linter
from shipgym.core.data import read_data
from shipgym.core.settings import Settings
from shipgym.errors import UsageError


class CodeReviewSettings(Settings):
    corpus: Path | None = Field(
        default=None,
        description="A folder from `shipgym corpus build`, served in place of the bundled problems.",
    )
    repositories: Path | None = Field(
        default=None,
        description="A folder from `shipgym corpus mine`, served in place of the bundled pull requests.",
    )
    packages: Path | None = Field(
        default=None,
        description="Where `shipgym corpus fetch` put the packages, if not in this Python's share folder.",
    )
    unsafe_no_sandbox: bool = Field(
        default=False, description="Run submitted code unconfined. Only for code that you trust."
    )

    @classmethod
    def for_own_code(cls) -> Self:
        return cls(unsafe_no_sandbox=missing_confinement() is not None)

    @property
    def sandbox(self) -> Sandbox:
        return shared_sandbox(not self.unsafe_no_sandbox)

    @property
    def problems(self) -> Corpus:
        """What the tasks `easy` to `hardest` draw from."""
        if self.corpus and any(self.corpus.glob(f"*{index.SUFFIX}")) and self.corpus != self.repositories:
            raise UsageError(f"{self.corpus} is from `shipgym corpus mine`: give it to --repositories.")
        if self.corpus:
            return load_corpus(self.corpus)
        return load_corpus(BUNDLED, tuple(read_data("code_review.corpus", "released.yaml")["modules"]))

    @property
    def tree_sandbox(self) -> TreeSandbox:
        return shared_tree_sandbox(not self.unsafe_no_sandbox)

    @property
    def fetched(self) -> Path:
        return self.packages or Path(sys.prefix, "share", "shipgym", "packages")

    @property
    def changes(self) -> index.Index:
        """What `pull_request` and `escaped_bug` draw from."""
        if cause := self.missing_changes:
            raise UsageError(cause)
        return self._index

    @property
    def missing_changes(self) -> str | None:
        if not self._index.absent():
            return None
        if self.repositories:
            return (
                f"{self.repositories / index.TREES} lacks some of its trees. Run `shipgym corpus mine` again."
            )
        return f"This task needs packages that are not in {self.fetched}. Run `shipgym corpus fetch`."

    @property
    def _index(self) -> index.Index:
        if self.repositories:
            return index.load_index(self.repositories, self.repositories / index.TREES)
        return index.load_index(index.BUNDLED, self.fetched)

    def require_confinement(self) -> None:
        if not self.unsafe_no_sandbox and (cause := missing_confinement()):
            raise UsageError(
                f"Submitted code cannot be confined here: {cause}. Serve code_review from its container, "
                "or pass --unsafe-no-sandbox if you trust all the code that it will be sent."
            )

    def prepare(self) -> None:
        self.require_confinement()
        _ = self.problems, self.repositories and self.changes

    def release(self) -> None:
        self.sandbox.close()
        self.tree_sandbox.close()
        shared_linter(self.sandbox.confined).close()
