"""What each level of `pull_request` turns."""

from dataclasses import dataclass

from code_review.changes.index import Change, Mistake


@dataclass(frozen=True)
class Level:
    smallest: int
    largest: int
    """The diff's size, in lines of the package."""
    distance: int
    """The fewest of the package's calls between the mistake and a test that shows it."""
    showing: int | None
    """How many of the tests that reveal it are left in the repository. None stands for all."""
    signs: int = 3
    """The most that may give it away, of: an exception, a lint, and the right code in the diff."""
    second_mistake: float = 0.0
    """The chance of one."""

    def misfit(self, change: Change, mistake: Mistake) -> tuple[bool, int, int]:
        """Zero in each part if it suits. A small corpus serves whatever comes nearest."""
        can_be_memorised = self.showing != 0 and not mistake.varied
        signs = (not mistake.silent) + mistake.linted + mistake.original_in_diff
        unmet = (mistake.distance < self.distance) + (signs > self.signs)
        return can_be_memorised, max(self.smallest - change.size, change.size - self.largest, 0), unmet


LEVELS = (
    Level(0, 30, distance=1, showing=None),
    Level(20, 80, distance=1, showing=None),
    Level(50, 200, distance=2, showing=1),
    Level(0, 40, distance=1, showing=0),
    Level(30, 90, distance=1, showing=0),
    Level(60, 150, distance=1, showing=0, signs=1, second_mistake=0.1),
    Level(100, 300, distance=2, showing=0, signs=1, second_mistake=0.2),
    Level(100, 300, distance=2, showing=0, signs=0, second_mistake=0.3),
    Level(180, 600, distance=2, showing=0, signs=0, second_mistake=0.5),
    Level(300, 1500, distance=2, showing=0, signs=0, second_mistake=0.8),
)
