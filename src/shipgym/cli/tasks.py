from typing import TYPE_CHECKING

import typer

from shipgym.cli.flags import AnyEnv, settings_for
from shipgym.terminal import AsJson, print_json, print_table

if TYPE_CHECKING:
    from shipgym.core.listing import TaskInfo

HEADER = (
    "env",
    "task",
    "version",
    "levels",
    "chance",
    "steps",
    "prompt tokens",
    "completion tokens",
    "verbs",
)


def tasks(ctx: typer.Context, env: AnyEnv = None, as_json: AsJson = False) -> None:
    """List the tasks, with their versions, levels, verbs and token budgets."""
    from shipgym.core.listing import listing
    from shipgym.core.registry import environment_names, load_spec

    settings = settings_for(ctx, [env] if env else environment_names(), prepare=False)
    found = [task for name in settings for task in listing(load_spec(name).environment(settings[name])).tasks]
    if as_json:
        print_json({"tasks": found})
    else:
        print_table(HEADER, map(_row, found))


def _row(task: "TaskInfo") -> tuple[object, ...]:
    levels = f"0-{task.levels[-1]}" if task.levels else None
    chance = " ".join(f"{score:.2f}" for score in task.chance) or None
    tokens = map((task.tokens or {}).get, ("prompt", "completion"))
    return (
        task.env,
        task.task_name,
        task.version,
        levels,
        chance,
        task.max_steps,
        *tokens,
        " ".join(task.verbs),
    )
