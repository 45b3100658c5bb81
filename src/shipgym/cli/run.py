from pathlib import Path
from typing import Annotated, Literal

import typer

from shipgym.cli import policy_flags as flags
from shipgym.cli.flags import Tasks, reset_options, settings_for
from shipgym.cli.scores import print_scores
from shipgym.errors import UsageError
from shipgym.terminal import AsJson

FIXED_BY_A_SUITE = {
    "env": "the environment",
    "tasks": "--task",
    "episodes": "--episodes",
    "seed": "--seed",
    "option": "--option",
}


def run(
    ctx: typer.Context,
    env: Annotated[
        str | None, typer.Argument(metavar="[ENV]", help="An environment, unless --suite is given.")
    ] = None,
    policy: flags.PolicyName = "expert",
    tasks: Tasks = None,
    episodes: Annotated[int, typer.Option(min=1, help="Seeds for each task.")] = 10,
    seed: flags.FirstSeed = 0,
    url: flags.Urls = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on a Ray cluster's workers.")
    ] = None,
    out: flags.Log = None,
    transcripts: Annotated[Path | None, typer.Option(help="A file of chats for TRL's SFTTrainer.")] = None,
    option: flags.Options = None,
    concurrency: flags.Concurrency = 4,
    base_url: flags.BaseUrl = None,
    mode: flags.Mode = "tools",
    temperature: flags.Temperature = None,
    max_tokens: flags.MaxTokens = None,
    history: flags.History = None,
    as_json: AsJson = False,
    request: flags.Request = None,
    no_system: flags.NoSystem = False,
    samples: flags.Samples = 1,
    pass_score: Annotated[float, typer.Option(min=0, max=1, help="The score that counts for pass@k.")] = 1.0,
    suite: Annotated[
        Literal["standard", "quick"] | None,
        typer.Option(help="A fixed evaluation across all environments. quick is a tenth of standard."),
    ] = None,
    preferences: Annotated[
        Path | None, typer.Option(help="A file of each seed's best and worst sample, for TRL's DPOTrainer.")
    ] = None,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="The least score of a transcript, or of a pair's better one.")
    ] = 0.0,
) -> None:
    """Play episodes with a policy or a model, and report the scores."""
    from shipgym.cli.chats import ChatFiles
    from shipgym.cli.playing import Playing
    from shipgym.cli.suite import run_suite
    from shipgym.core.registry import load_spec
    from shipgym.rollouts.players import Player
    from shipgym.rollouts.sessions import common_version
    from shipgym.rollouts.suites import Suite
    from shipgym.rollouts.summary import summarise

    _refuse_conflicts(ctx)
    chosen, options = Suite.named(suite) if suite else None, reset_options(option or [])
    settings = settings_for(ctx, chosen.envs if chosen else [str(env)], prepare=not url)
    files = ChatFiles(transcripts, preferences, min_score, mode)

    def playing_of(env: str, urls: list[str]) -> Playing:
        player = Player(load_spec(env), settings[env], policy, base_url)
        return Playing(player, flags.sampling_of(ctx), urls, concurrency, out, ray)

    if chosen:
        run_suite(chosen, playing_of, url or [], samples, files, as_json)
        return
    playing = playing_of(str(env), url or [])
    spec = playing.player.spec
    with playing.opened():
        version = common_version(spec, playing.urls) if playing.urls else spec.environment.version
        task_names = list(dict.fromkeys(tasks or spec.environment(settings[spec.name]).task_names))
        jobs = playing.jobs(task_names, range(seed, seed + episodes), samples, options)
        records = playing.play(jobs, f"Playing {policy}")
        if len(records) == len(jobs) and not all(record.error for record in records):
            with files.writing() as export:
                export(playing, records)
    print_scores(summarise(records, samples, pass_score), {"env": spec.name, "version": version}, as_json)
    playing.raise_any_failure(jobs, records)


def _refuse_conflicts(ctx: typer.Context) -> None:
    given = ctx.params
    if not given["env"] and not given["suite"]:
        raise UsageError("Name an environment, such as log_triage, or give --suite.")
    for name, flag in FIXED_BY_A_SUITE.items() if given["suite"] else ():
        if (source := ctx.get_parameter_source(name)) and source.name != "DEFAULT":
            raise UsageError(f"A suite is a fixed list of problems, so leave out {flag}.")
    if given["suite"] and given["pass_score"] != 1:
        raise UsageError("A suite averages each seed's samples and has no pass@k, so leave out --pass-score.")
    if given["ray"] and given["url"]:
        raise UsageError("With --ray the environments run on the workers, so leave out --url.")
    if given["preferences"] and given["samples"] < 2:
        raise UsageError("--preferences pairs the samples of a seed, so it needs --samples 2 or more.")
    named = [name for name in ("out", "transcripts", "preferences") if given[name]]
    if len({Path(given[name]).resolve() for name in named}) < len(named):
        raise UsageError(f"{' and '.join(f'--{name}' for name in named)} must be different files.")
