"""What a code-review server can be given."""

from pathlib import Path
from typing import Self

from pydantic import Field

from code_review.corpus.index import BUNDLED, Corpus, load_corpus
from code_review.sandbox import Sandbox, missing_confinement, shared_sandbox
from code_review.tools.linter import shared_linter
from shipgym.core.data import read_data
from shipgym.core.settings import Settings
from shipgym.errors import UsageError


class CodeReviewSettings(Settings):
    corpus: Path | None = Field(
        default=None,
        description="A folder from `shipgym corpus build`, served in place of the bundled problems.",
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
        if self.corpus:
            return load_corpus(self.corpus)
        return load_corpus(BUNDLED, tuple(read_data("code_review.corpus", "released.yaml")["modules"]))

    def require_confinement(self) -> None:
        if not self.unsafe_no_sandbox and (cause := missing_confinement()):
            raise UsageError(
                f"Submitted code cannot be confined here: {cause}. Serve code_review from its container, "
                "or pass --unsafe-no-sandbox if you trust all the code that it will be sent."
            )

    def prepare(self) -> None:
        self.require_confinement()
        _ = self.problems

    def release(self) -> None:
        self.sandbox.close()
        shared_linter(self.sandbox.confined).close()
