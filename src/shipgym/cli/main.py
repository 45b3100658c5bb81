"""Assembles the commands, and turns a failure into one line and an exit code."""

import sys
from importlib.metadata import entry_points

import typer

from shipgym.cli import (
    audit,
    calibrate,
    clients,
    compare,
    curves,
    demo,
    export,
    mcp,
    replay,
    report,
    run,
    serve,
    tasks,
    train,
)
from shipgym.cli.flags import SettingsCommand
from shipgym.errors import ShipgymError
from shipgym.terminal import printable

app = typer.Typer(
    help="Environments for training agents to plan, review and run software.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command(cls=serve.ServeCommand)(serve.serve)
for command in (
    tasks.tasks,
    run.run,
    calibrate.calibrate,
    replay.replay,
    report.report,
    audit.audit,
    train.train,
    mcp.mcp,
):
    app.command(cls=SettingsCommand)(command)
app.command()(curves.curves)
app.command()(compare.compare)
app.command()(clients.clients)
app.command()(export.export)
for plugin in entry_points(group="shipgym.commands"):
    app.add_typer(plugin.load(), name=plugin.name)


def main() -> None:
    try:
        app(prog_name="shipgym")
    except ShipgymError as error:
        sys.exit(printable(f"Error: {error}"))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(printable(f"Error: {cause}"))
