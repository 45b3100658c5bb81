from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shipgym.cli.curves import Decimal, Warnings, show_interval
from shipgym.terminal import AsJson, print_json, print_table

if TYPE_CHECKING:
    from shipgym.analysis.compare import Side


def compare(
    a: Annotated[Path, typer.Argument(help="The log of the policy to beat.")],
    b: Annotated[Path, typer.Argument(help="The log of the other policy; it may be the same file.")],
    policy_a: Annotated[str | None, typer.Option(help="Which policy of A, if it holds several.")] = None,
    policy_b: Annotated[str | None, typer.Option(help="Which policy of B, if it holds several.")] = None,
    column: Annotated[
        str, typer.Option(help="What to compare: score, return or a table's column.")
    ] = "score",
    decimal: Decimal = None,
    mix_versions: Annotated[
        bool, typer.Option("--mix-versions", help="Compare across versions of an environment.")
    ] = False,
    as_json: AsJson = False,
    sampling_a: Annotated[
        str | None, typer.Option(metavar="NAME=VALUE", help="Which sampling of A, if it holds several.")
    ] = None,
    sampling_b: Annotated[
        str | None, typer.Option(metavar="NAME=VALUE", help="Which sampling of B, if it holds several.")
    ] = None,
) -> None:
    """Compare two policies on the seeds that both played."""
    from shipgym.analysis.compare import choose_policy, compare_runs, overall
    from shipgym.analysis.reading import read_logs

    warn = Warnings()
    runs_a = choose_policy(read_logs([a], column, decimal, warn), policy_a, sampling_a)
    runs_b = choose_policy(read_logs([b], column, decimal, warn), policy_b, sampling_b)
    comparisons = compare_runs(runs_a, runs_b, mix_versions, warn)
    whole = overall(comparisons)
    if as_json:
        print_json({"measure": column, "comparisons": comparisons, "overall": whole, "warnings": warn})
        return
    names = [" ".join(filter(None, (each.task, each.options))) for each in comparisons]
    counts = "failed", "missing", "unpaired seeds"
    print_table(
        ("environment", "task", "side", "policy", f"mean {column}", "interquartile mean", *counts),
        [
            (each.env, name, label, *_row(side))
            for name, each in zip(names, comparisons, strict=True)
            for label, side in (("A", each.a), ("B", each.b))
        ],
    )
    rows = [
        (
            c.env,
            name,
            c.seeds,
            c.difference,
            show_interval(c.interval),
            c.probability_of_improvement,
            c.verdict,
        )
        for name, c in zip(names, comparisons, strict=True)
    ]
    last = ("overall", "", whole.seeds, whole.difference, show_interval(whole.interval), None, whole.verdict)
    print_table(
        ("environment", "task", "seeds", "B - A", "95% interval", "P(B > A)", "verdict"), [*rows, last]
    )


def _row(side: "Side") -> tuple[object, ...]:
    policy = f"{side.policy} {side.sampling}".strip()
    return policy, side.mean, side.interquartile_mean, side.failed, side.missing, side.unpaired_seeds
