"""Datasets of problems for TRL. A row's `seed` is what makes the rollouts of a group share one problem."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle
from typing import TYPE_CHECKING, Any

from shipgym.core.registry import load_spec
from shipgym.core.rungs import Rung
from shipgym.core.seeding import Split
from shipgym.training.sampler import RungSampler

if TYPE_CHECKING:
    from datasets import Dataset

Row = dict[str, Any]


def dataset_rows(
    name: str | Sequence[Rung],
    tasks: Sequence[str] = (),
    size: int = 1000,
    split: Split = "train",
    first_seed: int = 0,
) -> list[Row]:
    """Cycles through an environment's tasks, or through rungs, which may be of several environments."""
    seeds = range(first_seed, first_seed + size)
    if not isinstance(name, str):
        return [_row_of(rung, seed, split) for seed, rung in zip(seeds, cycle(name))]
    return [
        _row(task, seed, split)
        for seed, task in zip(seeds, cycle(tasks or load_spec(name).environment.tasks))
    ]


def build_dataset(
    name: str | Sequence[Rung],
    tasks: Sequence[str] = (),
    size: int = 1000,
    split: Split = "train",
    first_seed: int = 0,
) -> "Dataset":
    from datasets import Dataset

    return Dataset.from_list(dataset_rows(name, tasks, size, split, first_seed))


def adaptive_dataset(
    sampler: RungSampler, size: int = 100_000
) -> tuple["Dataset", Callable[..., list[None]]]:
    """A dataset whose rows the sampler draws as they are read, and a reward function that reports back.

    The function pays nothing. Give it to the trainer beside any of your own.
    """
    from datasets import Dataset

    from shipgym.training.grpo import final_score

    ladder = {str(rung): rung for rung in sampler.weights}

    @cache
    def row_at(index: int) -> Row:
        """TRL reads a row once for each rollout of its group."""
        return _row_of(*sampler.draw(), "train")

    def columns(batch: dict[str, list[int]]) -> dict[str, list[Any]]:
        rows = list(map(row_at, batch["index"]))
        return {key: [row[key] for row in rows] for key in rows[0]}

    def follow_scores(
        environments: list[Any], environment: list[str], seed: list[int], **_: Any
    ) -> list[None]:
        groups = defaultdict(list)
        for rollout, name, problem in zip(environments, environment, seed, strict=True):
            groups[name, problem].append(final_score(rollout))
        for (name, _problem), scores in groups.items():
            sampler.record(ladder[name], scores)
        return [None] * len(environments)

    return Dataset.from_dict({"index": range(size)}).with_transform(columns), follow_scores


def _row(task_name: str, seed: int, split: Split) -> Row:
    # TRL appends the first observation to this empty message.
    return {"prompt": [{"role": "user", "content": ""}], "task_name": task_name, "seed": seed, "split": split}


def _row_of(rung: Rung, seed: int, split: Split) -> Row:
    """`environment` is the column by which TRL chooses among `environment_factories`."""
    return _row(rung.task_name, seed, split) | {"level": rung.level, "environment": str(rung)}
