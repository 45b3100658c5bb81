"""OpenEnv's Task API. Each entry is a set of arguments for `reset`."""

from collections.abc import Sequence
from typing import Any, ClassVar

from shipgym.errors import UsageError

# Multiples of 30, so that a split holds equally many of each of 2, 3, 5 or 6 tasks.
SPLIT_SIZES = {"train": 3_000_000, "validation": 900, "test": 900}
MAX_LISTED = 1_000


class TaskApi:
    tasks: ClassVar[Sequence[str]]

    def list_splits(self) -> list[str]:
        return list(SPLIT_SIZES)

    def num_tasks(self, split: str) -> int:
        if split not in SPLIT_SIZES:
            raise UsageError(f"Unknown split. The splits are: {', '.join(SPLIT_SIZES)}.")
        return SPLIT_SIZES[split]

    def get_task(self, split: str, index: int) -> dict[str, Any]:
        size = self.num_tasks(split)
        if not 0 <= index < size:
            raise UsageError(f"The index must be from 0 to {size - 1} in the {split} split.")
        return {"task_name": self.tasks[index % len(self.tasks)], "split": split, "index": index}

    def list_tasks(self, split: str) -> list[dict[str, Any]]:
        """The first `MAX_LISTED` entries; `get_task_range` reaches the rest."""
        return self.get_task_range(split)

    def get_task_range(
        self, split: str, start: int | None = None, stop: int | None = None
    ) -> list[dict[str, Any]]:
        start = start or 0
        stop = min(start + MAX_LISTED if stop is None else stop, self.num_tasks(split))
        if start < 0 or stop < 0:
            raise UsageError("start and stop must not be negative.")
        if stop - start > MAX_LISTED:
            raise UsageError(f"Ask for at most {MAX_LISTED} tasks at a time.")
        return [self.get_task(split, index) for index in range(start, stop)]
