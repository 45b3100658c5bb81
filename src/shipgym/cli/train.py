import asyncio
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from shipgym.cli.flags import EnvName, Url, settings_for
from shipgym.cli.recording import recording
from shipgym.terminal import AsJson, print_json, print_table


def train(
    ctx: typer.Context,
    env: EnvName,
    task: Annotated[str | None, typer.Option(help="The environment's default task if left out.")] = None,
    episodes: Annotated[int, typer.Option(min=1, help="Training episodes.")] = 600,
    test_episodes: Annotated[int, typer.Option(min=1, help="Unseen problems, before and after.")] = 50,
    seed: Annotated[int, typer.Option(min=0, help="The first training seed.")] = 0,
    url: Url = None,
    out: Annotated[Path | None, typer.Option(help="An episode log to append the training to.")] = None,
    as_json: AsJson = False,
) -> None:
    """Train the small linear learner from zero, to show that the reward can be learned."""
    from shipgym.core.registry import load_spec
    from shipgym.serving.local import local_server
    from shipgym.training import loop

    spec, settings = load_spec(env), settings_for(ctx, [env], prepare=not url)[env]
    task = task or spec.environment.default_task
    with ExitStack() as stack:
        url = url or stack.enter_context(local_server(env, settings))
        keep = stack.enter_context(recording("Training", episodes, out))
        result = asyncio.run(loop.train(spec, url, task, episodes, seed, test_episodes, keep))
    if as_json:
        print_json({"env": env, **asdict(result)})
        return
    print_table(("feature", "weight"), result.weights.items())
    print_table(
        ("task", "untrained", "trained"), [(task, result.before, result.after)], "Score on unseen problems"
    )
