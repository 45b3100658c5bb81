"""Flags that several commands share, and those that environments bring themselves."""

import json
from collections.abc import Sequence
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand
from typer.main import get_command

from shipgym.errors import UsageError

if TYPE_CHECKING:
    from shipgym.core.settings import Settings

EnvName = Annotated[str, typer.Argument(metavar="ENV", help="An environment, such as project_manager.")]
AnyEnv = Annotated[str | None, typer.Argument(metavar="[ENV]", help="One environment; all by default.")]
Tasks = Annotated[
    list[str] | None, typer.Option("--task", help="Repeat it for several; the default ones if left out.")
]
Url = Annotated[str | None, typer.Option(help="A running server. Without it, one is started.")]

_SETTINGS = "shipgym.settings"


class SettingsCommand(TyperCommand):
    """A command that also has a flag for each setting of the environment that it names, or of all."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        from shipgym.core.registry import environment_names

        names = environment_names()
        self.params = [*self.params, *_setting_flags([name for name in names if name in args] or names)]
        return super().parse_args(ctx, args)


def _setting_flags(env_names: Sequence[str]) -> list[Any]:
    from shipgym.core.registry import load_spec

    parameters = {
        name: Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            annotation=bool if field.annotation is bool else str,
            default=typer.Option(
                None, _flag(name), help=f"{env}: {field.description}", expose_value=False, callback=_remember
            ),
        )
        for env in env_names
        for name, field in load_spec(env).environment.settings_cls.model_fields.items()
    }

    # Typer makes flags only from a signature, so we borrow those of a command that is never run.
    def carrier() -> None: ...

    carrier.__signature__ = Signature(list(parameters.values()))  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(carrier)
    return list(get_command(app).params)


def _remember(ctx: typer.Context, flag: typer.CallbackParam, value: Any) -> None:
    if value not in (None, False):
        ctx.meta.setdefault(_SETTINGS, {})[flag.name] = value


def _flag(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def settings_for(ctx: typer.Context, env_names: Sequence[str], prepare: bool = True) -> dict[str, "Settings"]:
    """Each environment's settings, from its flags and the `SHIPGYM_*` variables, loaded and checked."""
    from shipgym.core.registry import load_spec

    given = ctx.meta.get(_SETTINGS, {})
    classes = {name: load_spec(name).environment.settings_cls for name in env_names}
    for setting in given:
        if not any(setting in cls.model_fields for cls in classes.values()):
            raise UsageError(f"{_flag(setting)} does not apply to {', '.join(env_names)}.")
    chosen = {
        name: cls.checked(**{key: value for key, value in given.items() if key in cls.model_fields})
        for name, cls in classes.items()
    }
    for settings in chosen.values() if prepare else ():
        settings.prepare()
    return chosen


def reset_options(pairs: Sequence[str]) -> dict[str, Any]:
    taken = ("seed", "index", "task_name", "auto_difficulty")
    return _named_values("--option", pairs, taken, "--seed and --task choose the problems")


def request_fields(pairs: Sequence[str]) -> dict[str, Any]:
    return _named_values("--request", pairs, ("model", "messages", "tools", "stream"), "the run sets it")


def _named_values(flag: str, pairs: Sequence[str], taken: Sequence[str], why: str) -> dict[str, Any]:
    values = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"{flag} takes NAME=VALUE, not {pair!r}.")
        if name in taken:
            raise UsageError(f"{flag} cannot set {name}: {why}.")
        try:
            values[name] = json.loads(value)
        except ValueError:
            values[name] = value
    return values
