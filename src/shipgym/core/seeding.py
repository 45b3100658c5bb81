"""Which problem an episode plays, and the only source of its randomness."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

Split = Literal["train", "validation", "test"]

MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Draw:
    """The identity of one problem."""

    task_name: str
    seed: int
    split: Split = "train"
    level: int | None = None

    def rng(self, purpose: str) -> Random:
        """A stream for one purpose. A text seed is hashed, so neighbouring seeds share nothing."""
        rung = self.task_name if self.level is None else f"{self.task_name}@{self.level}"
        return Random(f"{rung}/{self.split}/{self.seed}/{purpose}")

    def one_in(self, count: int, purpose: str) -> bool:
        """True for exactly one seed in each block of `count`, so that no run of seeds has too many."""
        block, place = divmod(self.seed, count)
        return replace(self, seed=block).rng(purpose).randrange(count) == place
