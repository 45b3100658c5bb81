"""`shipgym corpus`, added through the `shipgym.commands` entry-point group."""

from pathlib import Path
from typing import Annotated

import typer

from code_review.authoring.changes import commands as change_commands
from code_review.authoring.changes.commands import Unsafe
from shipgym.errors import UsageError
from shipgym.terminal import AsJson, print_json, progress, remarks, results

app = typer.Typer(
    help="Fetch, build and check code-review problems.", no_args_is_help=True, rich_markup_mode=None
)


@app.command()
def build(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder of correct, self-contained modules.")
    ],
    out: Annotated[Path, typer.Option(help="The folder to write the corpus to.")],
    unsafe: Unsafe = False,
    as_json: AsJson = False,
) -> None:
    """Inject bugs into Python modules, and keep those that a test proves.

    Inputs come from doctests, type hints, MODULE.cases.jsonl (lines of {"function": ..., "args": [...]})
    or MODULE_inputs.py.
    """
    from code_review.authoring.build import build_corpus, module_paths
    from code_review.settings import CodeReviewSettings

    settings = CodeReviewSettings(unsafe_no_sandbox=True) if unsafe else CodeReviewSettings()
    settings.require_confinement()
    paths = module_paths(folder)
    if not paths:
        raise UsageError(f"{folder} is not a folder with Python modules in it.")
    with progress("Proving bugs in modules", len(paths)) as advance:
        report = build_corpus(paths, out, settings.sandbox, advance)
    if as_json:
        print_json(report)
    else:
        for skipped in report.skipped:
            results.print(f"Skipped {skipped['module']}: {skipped['reason']}")
        results.print(f"Wrote {report.problems} problems from {report.modules} modules to {out}.")
    for omission in report.left_out:
        remarks.print(str(omission))
    if report.undocumented:
        remarks.print(
            f"Without docstrings, a reviewer has only the tests to go on: {', '.join(report.undocumented)}"
        )
    if not report.modules:
        raise UsageError(
            f"No module could be used. {report.skipped[0]['module']}: {report.skipped[0]['reason']}"
        )


@app.command()
def verify(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="The bundled corpus by default.")
    ] = None,
    unsafe: Unsafe = False,
    as_json: AsJson = False,
) -> None:
    """Play the oracle on every bug of the corpus."""
    from code_review.authoring.verify import unsolved
    from code_review.corpus.index import BUNDLED
    from code_review.settings import CodeReviewSettings

    settings = CodeReviewSettings(unsafe_no_sandbox=True) if unsafe else CodeReviewSettings()
    settings = settings.model_copy(update={"corpus": folder or settings.corpus or BUNDLED})
    settings.prepare()
    bugs = [(module, bug) for module in settings.problems.modules for bug in module.bugs]
    with progress("Playing the oracle", len(bugs)) as advance:
        failures = unsolved(bugs, settings.sandbox, advance)
    if as_json:
        print_json({"problems": len(bugs), "unsolved": failures})
    else:
        results.print(
            "\n".join([*failures, f"The oracle solves {len(bugs) - len(failures)} of {len(bugs)} problems."])
        )
    if failures:
        raise UsageError(f"A problem is not sound. {failures[0]}")


for command in (change_commands.fetch, change_commands.mine, change_commands.index, change_commands.play):
    app.command()(command)
