from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from shipgym.cli import policy_flags as flags
from shipgym.cli.flags import EnvName, reset_options, settings_for
from shipgym.cli.scores import cell
from shipgym.errors import UsageError
from shipgym.terminal import AsJson, print_json, print_table, remarks, results

if TYPE_CHECKING:
    from shipgym.core.listing import TaskInfo
    from shipgym.core.rungs import Rung
    from shipgym.rollouts.calibration import Measured

HEADER = (
    "task",
    "level",
    "score",
    "95% interval",
    "chance",
    "seeds that vary",
    "episodes",
    "invalid actions",
    "out of context",
)


def calibrate(
    ctx: typer.Context,
    env: EnvName,
    policy: flags.PolicyName,
    tasks: Annotated[list[str] | None, typer.Option("--task", help="Only these, easiest first.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Problems on each rung.")] = 8,
    samples: Annotated[int, typer.Option(min=2, help="Plays of each problem.")] = 4,
    seed: flags.FirstSeed = 0,
    url: flags.Urls = None,
    out: flags.Log = None,
    option: flags.Options = None,
    concurrency: flags.Concurrency = 4,
    base_url: flags.BaseUrl = None,
    mode: flags.Mode = "tools",
    temperature: flags.Temperature = None,
    max_tokens: flags.MaxTokens = None,
    history: flags.History = None,
    request: flags.Request = None,
    no_system: flags.NoSystem = False,
    as_json: AsJson = False,
) -> None:
    """Climb the tasks and levels, and find those on which a policy's scores vary."""
    from shipgym.cli.playing import Playing
    from shipgym.core.listing import listing
    from shipgym.core.registry import load_spec
    from shipgym.core.rungs import rungs
    from shipgym.rollouts.calibration import Measured, recommend, should_stop
    from shipgym.rollouts.players import Player
    from shipgym.rollouts.summary import summarise

    spec, options = load_spec(env), reset_options(option or [])
    if "level" in options:
        raise UsageError("--option cannot set level: calibrate climbs the levels.")
    settings = settings_for(ctx, [env], prepare=not url)[env]
    ladder = rungs(env, tasks or (), settings=settings)
    known = {task.task_name: task for task in listing(spec.environment(settings)).tasks}
    remarks.print(_budget(ladder, known, seeds * samples))
    playing = Playing(
        Player(spec, settings, policy, base_url), flags.sampling_of(ctx), url or [], concurrency, out
    )
    climbed: list[Measured] = []
    with playing.opened():
        for rung in ladder:
            level = {} if rung.level is None else {"level": rung.level}
            jobs = playing.jobs([rung.task_name], range(seed, seed + seeds), samples, options | level)
            records = playing.play(jobs, f"Playing {rung}")
            playing.raise_any_failure(jobs, records)
            [summary] = summarise(records, samples)
            chance = dict(enumerate(known[rung.task_name].chance)).get(rung.level or 0)
            climbed.append(Measured.of(summary, rung.level, chance))
            if should_stop(climbed):
                break
    best = recommend(climbed)
    if as_json:
        print_json(
            {
                "env": env,
                "policy": policy,
                "rungs": climbed,
                "recommended": best,
                "unplayed": len(ladder) - len(climbed),
            }
        )
        return
    print_table(HEADER, [list(map(cell, asdict(rung).values())) for rung in climbed], f"{env}: {policy}")
    if len(climbed) < len(ladder):
        results.print(
            f"The last two rungs were hopeless, so the {len(ladder) - len(climbed)} above were not played."
        )
    results.print(_advice(best))


def _budget(ladder: Sequence["Rung"], known: Mapping[str, "TaskInfo"], episodes: int) -> str:
    tokens = sum(sum((known[rung.task_name].tokens or {}).values()) for rung in ladder)
    steps = sum(known[rung.task_name].max_steps or 0 for rung in ladder)
    return (
        f"At most {len(ladder)} rungs of {episodes} episodes, with up to {steps * episodes:,} replies. "
        f"The oracle's conversations hold up to {tokens * episodes:,} tokens, which a model rereads."
    )


def _advice(best: "Measured") -> str:
    level = "" if best.level is None else f" --option level={best.level}"
    warning = (
        "" if best.varied else " No seed's samples differed there, so as it is, GRPO would get no gradient."
    )
    return f"Recommended: --task {best.task_name}{level}.{warning}"
