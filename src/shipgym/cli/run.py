import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from shipgym.cli.flags import EnvName, Tasks, request_fields, reset_options, settings_for
from shipgym.cli.recording import recording
from shipgym.cli.scores import print_scores
from shipgym.errors import EnvironmentFault, UsageError
from shipgym.terminal import AsJson, remarks

if TYPE_CHECKING:
    from shipgym.core.sessions import Session
    from shipgym.rollouts.episode import Job
    from shipgym.rollouts.log import EpisodeRecord
    from shipgym.rollouts.players import Player

T = TypeVar("T")

POLICY_HELP = "oracle, expert, random, a shortcut's name, openai:MODEL or MODULE:FUNCTION."


def run(
    ctx: typer.Context,
    env: EnvName,
    policy: Annotated[str, typer.Option(help=POLICY_HELP)] = "expert",
    tasks: Tasks = None,
    episodes: Annotated[int, typer.Option(min=1, help="Episodes per task.")] = 10,
    seed: Annotated[int, typer.Option(min=0, help="The first seed; each episode takes the next.")] = 0,
    url: Annotated[list[str] | None, typer.Option(help="A running server; repeat it for several.")] = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on a Ray cluster's workers.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="An episode log to append to, and resume from.")] = None,
    transcripts: Annotated[Path | None, typer.Option(help="A file of chats for TRL's SFTTrainer.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A reset option, such as split=test.")
    ] = None,
    concurrency: Annotated[int, typer.Option(min=1, help="Episodes in play at once.")] = 4,
    base_url: Annotated[
        str | None, typer.Option(envvar="OPENAI_BASE_URL", help="The model's endpoint.")
    ] = None,
    mode: Annotated[Literal["tools", "json"], typer.Option(help="How a model gives its actions.")] = "tools",
    temperature: Annotated[float | None, typer.Option(min=0, help="The endpoint's own by default.")] = None,
    max_tokens: Annotated[int | None, typer.Option(min=1, help="The longest reply.")] = None,
    history: Annotated[
        int | None, typer.Option(min=1, help="Turns that a model is reminded of; all by default.")
    ] = None,
    request: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE", help="Any field of a model's requests, such as reasoning_effort=low."
        ),
    ] = None,
    no_system: Annotated[
        bool, typer.Option("--no-system", help="Send the rules as the user, for a model with no system role.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play episodes with a policy or a model, and report the scores."""
    from shipgym.core.registry import load_spec
    from shipgym.rollouts.episode import Job
    from shipgym.rollouts.log import LogWriter, Sampling, read_log
    from shipgym.rollouts.players import MODEL_PREFIX, Player
    from shipgym.rollouts.resume import already_played, still_to_play
    from shipgym.rollouts.sessions import common_version, served_listing
    from shipgym.rollouts.summary import summarise
    from shipgym.rollouts.transcripts import write_transcripts
    from shipgym.serving.local import local_server

    spec, options, urls = load_spec(env), reset_options(option or []), url or []
    if options.get("view") == "text" and ":" not in policy and policy != "oracle":
        raise UsageError(f"The {policy} policy reads the typed fields, which view=text leaves empty.")
    if ray and urls:
        raise UsageError("With --ray the environments run on the workers, so leave out --url.")
    if out and transcripts and out.resolve() == transcripts.resolve():
        raise UsageError("--out and --transcripts must be different files.")
    settings = settings_for(ctx, [env], prepare=not urls)[env]
    player, sampling = Player(spec, settings, policy, base_url), None
    if policy.startswith(MODEL_PREFIX):
        sampling = Sampling(
            mode=mode,
            temperature=temperature,
            max_tokens=max_tokens,
            history=history,
            no_system=no_system or None,
            extra=request_fields(request or []) or None,
        )
    with ExitStack() as stack:
        writer = stack.enter_context(LogWriter(out)) if out else None
        earlier = [record for _, record in read_log(out)] if out and out.is_file() else []
        if not urls and not ray:
            urls = [stack.enter_context(local_server(env, settings))]
        version = common_version(spec, urls) if urls else spec.environment.version
        task_names = list(dict.fromkeys(tasks or spec.environment(settings).task_names))
        listed = served_listing(spec, settings, urls, task_names)
        jobs = [
            Job.of(listed, policy, task_name, seed + index, options=options, sampling=sampling)
            for task_name in task_names
            for index in range(episodes)
        ]
        logged = _in_a_session(player, urls, partial(already_played, jobs, earlier))
        waiting = still_to_play(jobs, logged, earlier)
        if len(waiting) < len(jobs):
            remarks.print(f"{len(jobs) - len(waiting)} of these {len(jobs)} episodes are already in {out}.")
        with recording(f"Playing {policy}", len(waiting), writer) as log:

            def keep(record: "EpisodeRecord") -> None:
                log(record)
                logged[record.key] = record

            _play(player, waiting, urls, ray, concurrency, keep)
        records = [logged[job.key] for job in jobs if job.key in logged]
        if transcripts and len(records) == len(jobs):
            _in_a_session(
                player, urls, lambda session: write_transcripts(transcripts, records, session, mode)
            )
    print_scores(summarise(records), {"env": env, "version": version}, as_json)
    if failures := [record.error for record in records if record.error]:
        unplayed = len(jobs) - len(records)
        stopped = (
            f", so {unplayed} more were not played{'; run this again to resume' if out else ''}"
            if unplayed
            else ""
        )
        raise EnvironmentFault(
            f"{len(failures)} of {len(records)} episodes failed{stopped}. The first: {failures[0]}"
        )


def _play(
    player: "Player",
    jobs: "Sequence[Job]",
    urls: list[str],
    ray: str | None,
    concurrency: int,
    keep: "Callable[[EpisodeRecord], None]",
) -> None:
    from shipgym.core.sessions import Session
    from shipgym.rollouts.cluster import run_on_ray
    from shipgym.rollouts.runner import check_jobs, run_jobs

    async def here() -> None:
        async with player.policies() as policy_for:
            if ray:
                await check_jobs(Session(player.spec.environment(player.settings)), jobs, policy_for)
            else:
                await run_jobs(player.spec, urls, jobs, policy_for, concurrency, keep)

    asyncio.run(here())
    if ray:
        run_on_ray(ray, player, jobs, concurrency, keep)


def _in_a_session(player: "Player", urls: list[str], work: "Callable[[Session], Awaitable[T]]") -> T:
    from shipgym.core.sessions import Session
    from shipgym.rollouts.sessions import remote_session

    async def opened() -> T:
        local = nullcontext(Session(player.spec.environment(player.settings)))
        async with remote_session(player.spec, urls[0]) if urls else local as session:
            return await work(session)

    return asyncio.run(opened())
