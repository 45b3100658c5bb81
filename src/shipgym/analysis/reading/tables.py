"""Turns a table from any kind of file into runs."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from shipgym.analysis.reading.columns import STEP, find_column, plain, reward_column
from shipgym.analysis.reading.numbers import is_number, tidy_cells, to_numbers
from shipgym.analysis.reading.source import DecimalMark, NoRewards, Source
from shipgym.analysis.runs import Floats, Run, Subject
from shipgym.errors import UsageError

LABELS = {
    "task": ("task_name", "task", "task_id", "env_id"),
    "env": ("env", "environment"),
    "version": ("version",),
    "policy": ("policy", "agent", "algorithm", "algo", "model"),
    "run": ("run", "run_id", "run_name"),
}
PART = re.compile(r"rewards/(.+)/mean|reward_parts\.(.+)")


def runs_of_table(table: pd.DataFrame, source: Source, usual: DecimalMark | None) -> list[Run]:
    """The table's index numbers its rows for messages, and is named `line` or `record`."""
    reward = reward_column(list(table.columns), source)
    table = table.loc[:, ~table.columns.duplicated()]
    if table.empty:
        raise NoRewards(f"{source.path} holds no rewards yet.")
    step = _step_column(table.drop(columns=reward))
    if step:
        table = _rows_with_a_step(table, step, reward, source)
    numbers = pd.DataFrame({"value": to_numbers(table[reward], source, usual)})
    if step:
        numbers["x"] = _steps(table[step], source, usual)
    runs = []
    for labels, rows in _split(table, numbers, source):
        run_name = labels.pop("run", "")
        run = _run(table.loc[rows.index], _in_order(rows, step, source), source, usual)
        runs.append(
            replace(
                run,
                subject=Subject(**{"task": "", **labels}),
                source=f"{source.path} (run {run_name})" if run_name else str(source.path),
                x_name=plain(step or "episode"),
                measure="reward" if plain(reward) in ("r", "reward", "rewards") else reward,
                names_task=bool(labels.get("task")),
            )
        )
    return runs


def _step_column(table: pd.DataFrame) -> str | None:
    step = find_column(table.columns, *STEP)
    return step if step and is_number(tidy_cells(table[step].head(1000))).mean() > 0.5 else None


def _rows_with_a_step(table: pd.DataFrame, step: str, reward: str, source: Source) -> pd.DataFrame:
    """Drops notes and totals."""
    has_step = table[step].astype(str).str.isdecimal()
    has_step[~has_step] = is_number(tidy_cells(table.loc[~has_step, step])).to_numpy(dtype=bool)
    lost = table.index[~has_step][tidy_cells(table.loc[~has_step, reward]) != ""]
    if len(lost):
        rest = f", and {len(lost) - 1} more like it" if len(lost) > 1 else ""
        source.warn(f"{source.path}: skipped {table.index.name} {lost[0]}, which has no {step} number{rest}.")
    return table[has_step]


def _steps(cells: "pd.Series[str]", source: Source, usual: DecimalMark | None) -> "pd.Series[float]":
    """Steps are whole, so `1,600` or `1.600` after a plain `800` has a thousands mark."""
    text = cells.astype(str).str.strip()
    is_plain = text.str.isdecimal()
    if is_plain.all():
        return text.astype(float)
    if is_plain.any() and text[~is_plain].str.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+").all():
        return text.str.replace("[.,]", "", regex=True).astype(float)
    return to_numbers(cells, source, usual)


def _split(
    table: pd.DataFrame, numbers: pd.DataFrame, source: Source
) -> Iterator[tuple[dict[str, str], pd.DataFrame]]:
    """The rows of each task, policy and run, with their labels."""
    columns = {field: name for field, names in LABELS.items() if (name := find_column(table.columns, *names))}
    labels = pd.DataFrame(
        {field: table[name].fillna("") for field, name in columns.items()}, index=table.index
    )
    labels = labels.map(lambda label: str(label).strip())
    if "task" in labels and len(labels) > 20 and labels["task"].nunique() > len(labels) / 2:
        source.warn(f"{source.path}: {columns['task']} differs in most rows, so it does not split the curve.")
        del labels["task"]
    seed = find_column(table.columns, "seed")
    if seed and "x" in numbers and "run" not in labels:
        steps = labels.assign(x=numbers["x"])
        # A seed names a run if each seed counts through the same steps; otherwise it names a problem.
        if steps.duplicated().any() and not steps.assign(seed=table[seed]).duplicated().any():
            seeds = tidy_cells(table[seed])
            labels = labels.assign(run=seeds) if seeds.duplicated().mean() >= 0.5 else labels
    if labels.columns.empty:
        yield {}, numbers
        return
    for _, rows in labels.groupby(list(labels.columns), sort=False):
        yield {str(field): label for field, label in rows.iloc[0].items()}, numbers.loc[rows.index]


def _in_order(rows: pd.DataFrame, step: str | None, source: Source) -> pd.DataFrame:
    if step is None:
        return rows.assign(x=np.arange(1.0, len(rows) + 1))
    x = rows["x"]
    if x.duplicated().any() and not (x.is_monotonic_increasing or x.is_monotonic_decreasing):
        place = f"{rows.index.name} {(x.diff() < 0).idxmax()}"
        raise UsageError(
            f"{source.path}, {place}: {step} goes back and repeats, as if another run began. "
            "Give each run its own file, or add a column named run."
        )
    return rows.sort_values("x", kind="stable")


def _run(table: pd.DataFrame, rows: pd.DataFrame, source: Source, usual: DecimalMark | None) -> Run:
    known = rows.dropna()
    table = table.loc[known.index]

    def column(name: str) -> Floats:
        return np.asarray(to_numbers(table[name], source, usual), dtype=np.float64)

    zero_variance: Floats | None = None
    if name := find_column(table.columns, "frac_reward_zero_std", "train_frac_reward_zero_std"):
        zero_variance = column(name)
    elif name := find_column(table.columns, "reward_std", "train_reward_std"):
        zero_variance = 1 - np.sign(column(name))
    seed = find_column(table.columns, "seed")
    return Run(
        Subject(""),
        str(source.path),
        x=known["x"].to_numpy(dtype=np.float64),
        values=known["value"].to_numpy(dtype=np.float64),
        seeds=tidy_cells(table[seed]).to_numpy(dtype=object) if seed else None,
        parts={part[1] or part[2]: column(name) for name in table.columns if (part := PART.fullmatch(name))},
        zero_variance=None if zero_variance is None else zero_variance[~np.isnan(zero_variance)],
        missing=len(rows) - len(known),
    )
