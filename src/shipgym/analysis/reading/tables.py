"""Turns a table from any kind of file into runs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from shipgym.analysis.reading.columns import TOTALS, find_column, likeness, plain, reward_column
from shipgym.analysis.reading.discovery import name_from_path
from shipgym.analysis.reading.numbers import decimal_mark, is_number, tidy_cells, to_numbers
from shipgym.analysis.reading.restarts import attempts
from shipgym.analysis.reading.source import DecimalMark, NoRewards, Source
from shipgym.analysis.reading.trainers import NO_METRIC, PREFIX, RUN_AND_METRIC, named
from shipgym.analysis.runs import Floats, Run, Subject

LABELS = {
    "task": ("task_name", "task", "task_id", "env_id"),
    "env": ("env", "environment"),
    "version": ("version",),
    "policy": ("policy", "agent", "algorithm", "algo", "model"),
    "sampling": ("sampling",),
    "run": ("run", "run_id", "run_name", *named("run")),
}
STEP = ("episode", "episodes", "ep", *named("step"), "step", "timestep", "timesteps", "total_timesteps")
PART = re.compile("|".join([*named("parts"), r"reward_parts\.(.+)"]), re.IGNORECASE)
DEAD_SHARE: dict[str, Callable[[Floats], Floats]] = {
    "dead": lambda n: n,
    "live": lambda n: 1 - n,
    "spread": lambda n: 1 - np.sign(n),
}


def runs_of_table(table: pd.DataFrame, source: Source, usual: DecimalMark | None) -> list[Run]:
    """The table's index numbers its rows for messages, and is named `line` or `record`."""
    runs = [run for each in _charted_runs(table, source) or [table] for run in _runs(each, source, usual)]
    if not runs:
        raise NoRewards(f"{source.path} holds no rewards yet.")
    name, is_task = name_from_path(source.path)
    # A checkpoint's file name tells `crash_v2` from `crash`, where its `task_id` may not.
    for index, run in enumerate(runs):
        if not run.subject.task or (is_task and len(runs) == 1):
            runs[index] = replace(run, subject=replace(run.subject, task=name), names_task=is_task)
    return runs


def _charted_runs(table: pd.DataFrame, source: Source) -> list[pd.DataFrame]:
    """A table for each run of an exported chart, with the steps that this run logged."""
    metrics: dict[str, dict[str, str]] = {}
    for name in table.columns:
        if (found := re.fullmatch(RUN_AND_METRIC, name)) and not re.fullmatch(NO_METRIC, name):
            metrics.setdefault(found[1], {})[name] = found[2]
    shared = [name for name in table.columns if not re.fullmatch(RUN_AND_METRIC, name)]
    rank = partial(likeness, wanted=source.column)
    return [
        table[[*shared, *own]][table[[*own]].ne("").any(axis=1)].rename(columns=own).assign(run=run)
        for run, own in metrics.items()
        if max(map(rank, own.values())) > max(map(rank, shared), default=0)
    ]


def _runs(table: pd.DataFrame, source: Source, usual: DecimalMark | None) -> Iterator[Run]:
    reward = reward_column(list(table.columns), source)
    table = table.loc[:, ~table.columns.duplicated()]
    others = list(table.columns.drop(reward))
    step = find_column(others, *STEP, "iteration", "epoch")
    step = step if step and is_number(tidy_cells(table[step].head(1000))).mean() > 0.5 else None
    table = _rows_with_a_step(table, step, reward, source) if step else table
    matches = {name: PART.fullmatch(re.sub(PREFIX, "", name)) for name in others}
    parts = {name: "".join(found.groups("")) for name, found in matches.items() if found}
    dead = {name: rule for field, rule in DEAD_SHARE.items() if (name := find_column(others, *named(field)))}
    cells = table[[name for name in (reward, step, *parts, *dead) if name]]
    mark = source.decimal or decimal_mark(cells, usual)
    numbers = pd.DataFrame({name: to_numbers(cells[name], source, mark) for name in cells.columns})
    seeds = tidy_cells(table[seed]) if (seed := find_column(others, "seed")) else None
    one_row_a_step = plain(reward) in TOTALS and plain(step or "") != "epoch"
    for labels, rows in _split(table, numbers[step] if step else None, seeds, source):
        x = numbers.loc[rows, step] if step else pd.Series(np.arange(1.0, len(rows) + 1), rows)
        known, run_name = x[numbers.loc[rows, reward].notna()], labels.pop("run", "")
        # Trainers log a step's evaluation on a row of its own, where no reward is missing.
        missing = x.nunique() - known.nunique() if one_row_a_step else len(x) - len(known)
        for attempt, steps in enumerate(found := attempts(known, one_row_a_step, source), 1):
            kept, is_last = numbers.loc[steps.index], attempt == len(found)
            notes = [f"(run {run_name})"] * bool(run_name) + [f"(attempt {attempt})"] * (len(found) > 1)
            # TRL prints the epoch rounded, so rows that share one are still different steps.
            is_rounded = plain(step or "") == "epoch" and bool(dead) and not steps.is_unique
            yield Run(
                Subject(**labels),
                " ".join([str(source.path), *notes]),
                x=np.asarray(range(1, len(steps) + 1) if is_rounded else steps, dtype=np.float64),
                values=kept[reward].to_numpy(),
                x_name="logged step" if is_rounded else plain(step or "episode"),
                measure="reward" if plain(reward) in ("r", "reward", "rewards") else reward,
                seeds=None if seeds is None else seeds.loc[steps.index].to_numpy(dtype=object),
                parts={part: kept[name].to_numpy() for name, part in parts.items()},
                zero_variance=next((dead[name](kept[name].dropna().to_numpy()) for name in dead), None),
                missing=missing if is_last else 0,
                file=source.path,
                names_options=False,
                abandoned=not is_last,
            )


def _rows_with_a_step(table: pd.DataFrame, step: str, reward: str, source: Source) -> pd.DataFrame:
    """Drops notes and totals."""
    has_step = table[step].astype(str).str.isdecimal()
    has_step[~has_step] = is_number(tidy_cells(table.loc[~has_step, step])).to_numpy(dtype=bool)
    lost = table.index[~has_step][tidy_cells(table.loc[~has_step, reward]) != ""]
    if len(lost):
        rest = f", and {len(lost) - 1} more like it" if len(lost) > 1 else ""
        source.warn(f"{source.path}: skipped {table.index.name} {lost[0]}, which has no {step} number{rest}.")
    return table[has_step]


def _split(
    table: pd.DataFrame, x: "pd.Series[float] | None", seeds: "pd.Series[str] | None", source: Source
) -> Iterator[tuple[dict[str, str], "pd.Index[int]"]]:
    """The rows of each task, policy and run, with their labels."""
    columns = {field: name for field, names in LABELS.items() if (name := find_column(table.columns, *names))}
    text = {field: table[name].fillna("").astype(str).str.strip() for field, name in columns.items()}
    labels = pd.DataFrame({"task": "", **text}, index=table.index)
    if len(labels) > 20 and labels["task"].nunique() > len(labels) / 2:
        source.warn(f"{source.path}: {columns['task']} differs in most rows, so it does not split the curve.")
        labels["task"] = ""
    if seeds is not None and x is not None and "run" not in labels:
        # A seed names a run if each seed counts through the same steps; otherwise it names a problem.
        steps = labels.assign(x=x, seed=seeds).drop_duplicates()
        share_steps = steps.drop(columns="seed").duplicated().any() and len(steps) > len(labels) / 2
        if share_steps and steps["seed"].duplicated().mean() >= 0.5:
            labels["run"] = seeds
    for _, rows in labels.groupby(list(labels.columns), sort=False):
        yield {str(field): label for field, label in rows.iloc[0].items()}, rows.index
