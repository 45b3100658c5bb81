import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shipgym.cli.flags import EnvName, Tasks, Url, reset_options, settings_for
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.terminal import AsJson, print_json, print_table, progress

if TYPE_CHECKING:
    from shipgym.rollouts.log import EpisodeRecord


def run(
    ctx: typer.Context,
    env: EnvName,
    policy: Annotated[str, typer.Option(help="oracle, expert, random or a shortcut's name.")] = "expert",
    tasks: Tasks = None,
    episodes: Annotated[int, typer.Option(min=1, help="Episodes per task.")] = 10,
    seed: Annotated[int, typer.Option(min=0, help="The first seed; each episode takes the next.")] = 0,
    url: Url = None,
    out: Annotated[Path | None, typer.Option(help="An episode log to append to.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A reset option, such as split=test.")
    ] = None,
    concurrency: Annotated[int, typer.Option(min=1, help="Episodes in play at once.")] = 4,
    as_json: AsJson = False,
) -> None:
    """Play episodes with a policy, and report its scores."""
    from shipgym.core.registry import load_spec
    from shipgym.rollouts.episode import Job
    from shipgym.rollouts.runner import run_jobs
    from shipgym.rollouts.sessions import served_version
    from shipgym.rollouts.summary import summarise
    from shipgym.serving.local import local_server

    spec, settings, options = load_spec(env), settings_for(ctx, [env])[env], reset_options(option or [])
    if options.get("view") == "text" and policy != "oracle":
        raise UsageError(f"The {policy} policy reads the typed fields, which view=text leaves empty.")
    with ExitStack() as stack:
        url = url or stack.enter_context(local_server(env, settings))
        version = served_version(spec, url)
        jobs = [
            Job(env, version, policy, task_name, seed + index, options)
            for task_name in tasks or spec.environment(settings).task_names
            for index in range(episodes)
        ]
        keep = stack.enter_context(recording(f"Playing {policy}", len(jobs), out))
        records = asyncio.run(
            run_jobs(
                spec,
                url,
                jobs,
                lambda job: spec.baselines.make(policy, job.draw, settings),
                concurrency,
                keep,
            )
        )
    summaries = summarise(records)
    if as_json:
        print_json({"env": env, "version": version, "tasks": summaries})
    else:
        rows = [(s.task_name, s.episodes, s.failed, s.mean_score, s.mean_return) for s in summaries]
        print_table(("task", "episodes", "failed", "score", "return"), rows, f"{env}: {policy}")
    if failures := [record.error for record in records if record.error]:
        raise EnvironmentFault(f"{len(failures)} of {len(records)} episodes failed. The first: {failures[0]}")


@contextmanager
def recording(description: str, total: int, out: Path | None) -> Iterator["Callable[[EpisodeRecord], None]"]:
    """Yields a function that logs a finished episode and moves the progress bar."""
    from shipgym.rollouts.log import LogWriter

    with ExitStack() as stack:
        log = stack.enter_context(LogWriter(out)) if out else None
        advance = stack.enter_context(progress(description, total))

        def keep(record: "EpisodeRecord") -> None:
            if log:
                log.append(record)
            advance()

        yield keep
