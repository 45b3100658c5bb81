"""Assembles the commands, and turns a failure into one line and an exit code."""

import re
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
from shipgym.serving.lean import import_openenv_quickly
from shipgym.terminal import printable

PLAYING_COMMANDS = {"audit", "calibrate", "demo", "mcp", "replay", "report", "run", "tasks", "train"}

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
    if _runs_only_our_code(sys.argv[1:]):
        import_openenv_quickly()
    try:
        app(prog_name="shipgym")
    except ShipgymError as error:
        sys.exit(printable(f"Error: {error}"))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(printable(f"Error: {cause}"))


def _runs_only_our_code(arguments: list[str]) -> bool:
    """A user's own policy may need any part of OpenEnv, and so may a program that calls `main`."""
    is_own_policy = re.search(r"--policy[= ](?!openai:)\S*:", " ".join(arguments))
    return bool(PLAYING_COMMANDS & {*arguments[:1]}) and not is_own_policy and "openenv" not in sys.modules
