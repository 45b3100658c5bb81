"""Which problem an episode plays, and the only source of its randomness."""

from dataclasses import dataclass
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

    def rng(self, purpose: str) -> Random:
        """A stream for one purpose. A text seed is hashed, so neighbouring seeds share nothing."""
        return Random(f"{self.task_name}/{self.split}/{self.seed}/{purpose}")

    def one_in(self, count: int, purpose: str) -> bool:
        """True for exactly one seed in each block of `count`, so that no run of seeds has too many."""
        block, place = divmod(self.seed, count)
        return Draw(self.task_name, block, self.split).rng(purpose).randrange(count) == place
