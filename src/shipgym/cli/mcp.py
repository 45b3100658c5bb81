import asyncio
import os
import secrets
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from shipgym.cli import policy_flags as flags
from shipgym.cli.flags import EnvName, reset_options, settings_for

DRAWN_SEEDS = 2**53
"""Beyond this, a JSON reader may round a log's seeds."""


def mcp(
    ctx: typer.Context,
    env: EnvName,
    task: Annotated[str | None, typer.Option(help="The environment's default if left out.")] = None,
    option: flags.Options = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The first seed. Without it, one is drawn in secret.")
    ] = None,
    episodes: Annotated[int | None, typer.Option(min=1, help="How many seeds; no limit by default.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="The episode log; outputs/mcp-ENV.jsonl by default.")
    ] = None,
    policy: Annotated[str, typer.Option(help="The agent's name in the log.")] = "mcp",
    url: Annotated[
        str | None, typer.Option(help="A running server. Without it, it plays in-process.")
    ] = None,
) -> None:
    """Serve one task's verbs as MCP tools, over standard input and output."""
    from shipgym.bridges.mcp import Table, serve
    from shipgym.core.registry import load_spec
    from shipgym.core.sessions import ServedSession, Session, client_class
    from shipgym.core.tool_session import ToolSession
    from shipgym.rollouts.episode import Job
    from shipgym.rollouts.log import LogWriter, read_log
    from shipgym.rollouts.sessions import served_listing

    spec, options = load_spec(env), reset_options(option or [])
    settings = settings_for(ctx, [env], prepare=not url)[env]
    environment, log = spec.environment(settings), out or Path("outputs", f"mcp-{env}.jsonl")
    session = ServedSession(environment, client_class(spec), url) if url else Session(environment)
    listed = served_listing(spec, settings, [url] if url else [], [task] if task else [])
    first = secrets.randbelow(DRAWN_SEEDS // 2) if seed is None else seed
    seeds = range(first, first + episodes) if episodes else count(first)

    def exit_now() -> None:
        # The SDK reads standard input in a thread that cannot be stopped.
        settings.release()
        os._exit(0)

    async def run(writer: LogWriter) -> None:
        # A bad task or option should stop the command, and not every episode.
        trial = ToolSession(session)
        try:
            await trial.reset_async(task_name=task, **options)
            # An episode that failed is skipped too if the agent had acted in it.
            seen = {record.key for _, record in read_log(log) if record.actions or not record.error}
            jobs = (Job.of(listed, policy, trial.result.task_name, each, options=options) for each in seeds)
            table = Table(session, (job for job in jobs if job.key not in seen), writer.append)
            await serve(table, f"shipgym-{env}", trial.tools, exit_now)
        finally:
            await session.close()

    with LogWriter(log) as writer:
        asyncio.run(run(writer))
