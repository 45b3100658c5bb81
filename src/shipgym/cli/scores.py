"""The table of a run's scores."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shipgym.terminal import print_json, print_table

if TYPE_CHECKING:
    from shipgym.rollouts.summary import Summary

COLUMNS = {
    "task": "task_name",
    "episodes": "episodes",
    "failed": "failed",
    "score": "mean_score",
    "95% interval": "interval",
    "return": "mean_return",
    "invalid actions": "invalid_share",
    "tokens": "tokens",
}
IF_ANY = {
    "out of context": "out_of_context",
    "replies cut off": "cut_off",
    "replies filtered": "filtered",
    "calls dropped": "dropped_calls",
}


def print_scores(summaries: Sequence["Summary"], about: dict[str, str], as_json: bool) -> None:
    if as_json:
        print_json({**about, "tasks": summaries})
        return
    columns = COLUMNS | {
        title: key for title, key in IF_ANY.items() if any(getattr(s, key) for s in summaries)
    }
    if (samples := summaries[0].samples) > 1:
        columns |= {f"pass@{samples}": "pass_at_k", "its interval": "pass_at_k_interval"}
    rows = [[cell(getattr(summary, key)) for key in columns.values()] for summary in summaries]
    print_table(list(columns), rows, f"{about['env']}: {summaries[0].policy}")


def cell(value: object) -> object:
    return "{:.3f} to {:.3f}".format(*value) if isinstance(value, tuple) else value
