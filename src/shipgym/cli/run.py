from pathlib import Path
from typing import Annotated

import typer

from shipgym.cli import policy_flags as flags
from shipgym.cli.flags import EnvName, Tasks, reset_options, settings_for
from shipgym.cli.scores import print_scores
from shipgym.errors import UsageError
from shipgym.terminal import AsJson


def run(
    ctx: typer.Context,
    env: EnvName,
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
) -> None:
    """Play episodes with a policy or a model, and report the scores."""
    from shipgym.cli.playing import Playing
    from shipgym.core.registry import load_spec
    from shipgym.rollouts.players import Player
    from shipgym.rollouts.sessions import common_version
    from shipgym.rollouts.summary import summarise
    from shipgym.rollouts.transcripts import write_transcripts

    spec, options = load_spec(env), reset_options(option or [])
    if ray and url:
        raise UsageError("With --ray the environments run on the workers, so leave out --url.")
    if out and transcripts and out.resolve() == transcripts.resolve():
        raise UsageError("--out and --transcripts must be different files.")
    settings = settings_for(ctx, [env], prepare=not url)[env]
    player = Player(spec, settings, policy, base_url)
    playing = Playing(player, flags.sampling_of(ctx), url or [], concurrency, out, ray)
    with playing.opened():
        version = common_version(spec, playing.urls) if playing.urls else spec.environment.version
        task_names = list(dict.fromkeys(tasks or spec.environment(settings).task_names))
        jobs = playing.jobs(task_names, range(seed, seed + episodes), samples, options)
        records = playing.play(jobs, f"Playing {policy}")
        if transcripts and len(records) == len(jobs):
            playing.in_a_session(lambda session: write_transcripts(transcripts, records, session, None, mode))
    print_scores(summarise(records, samples, pass_score), {"env": env, "version": version}, as_json)
    playing.raise_any_failure(jobs, records)
