"""`shipgym run --suite`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from shipgym.cli.chats import ChatFiles
from shipgym.cli.playing import Playing
from shipgym.cli.scores import cell
from shipgym.core.rungs import Rung
from shipgym.errors import UsageError
from shipgym.rollouts.episode import Job
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.players import MODEL_PREFIX
from shipgym.rollouts.sessions import served_listing, served_name
from shipgym.rollouts.suites import Result, Suite, options_of
from shipgym.terminal import print_json, print_table, remarks, results

COLUMNS = ("episodes", "failed", "score", "95% interval", "tokens")


def run_suite(
    suite: Suite,
    playing_of: Callable[[str, list[str]], Playing],
    urls: Sequence[str],
    samples: int,
    files: ChatFiles,
    as_json: bool,
) -> None:
    names = {url: served_name(url) for url in urls}
    if strays := [url for url in urls if names[url] not in suite.envs]:
        raise UsageError(f"{strays[0]} serves {names[strays[0]]}, which is not in the suite.")
    playings = {env: playing_of(env, [url for url in urls if names[url] == env]) for env in suite.envs}
    # Everything is checked before the first token is spent.
    jobs = {env: _jobs(suite, playing, samples) for env, playing in playings.items()}
    every, first = [job for env in jobs for job in jobs[env]], playings[suite.envs[0]]
    expected = samples * suite.expected_tokens
    remarks.print(
        f"Suite {suite.name}, version {suite.version}: {len(every)} episodes. A model can be expected to use "
        f"about {expected:,} tokens in all, before any reasoning."
    )
    if not first.out and first.player.name.startswith(MODEL_PREFIX):
        remarks.print("Without --out, this run cannot be resumed.")
    records: list[EpisodeRecord] = []
    with files.writing() as export:
        for env, playing in playings.items():
            with playing.opened():
                records += (played := playing.play(jobs[env], f"Playing {env}"))
                if len(played) < len(jobs[env]) or any(record.hopeless for record in played):
                    break
                export(playing, played)
        _print(suite, first.player.name, records, samples, expected, as_json)
        first.raise_any_failure(every, records)


def _jobs(suite: Suite, playing: Playing, samples: int) -> list[Job]:
    spec, settings = playing.player.spec, playing.player.settings
    suite.check(spec.name, served_listing(spec, settings, playing.urls))
    rungs = [rung for rung in suite.rungs if rung.env == spec.name]
    jobs = [job for r in rungs for job in playing.jobs([r.task_name], suite.seeds, samples, options_of(r))]
    playing.check(jobs)
    return jobs


def _print(
    suite: Suite, policy: str, records: list[EpisodeRecord], samples: int, expected: int, as_json: bool
) -> None:
    def result(rungs: Sequence[Rung]) -> Result:
        return Result.of(rungs, records, samples * len(suite.seeds))

    whole, by_rung = result([*suite.rungs]), {rung: result([rung]) for rung in suite.rungs}
    by_env = {env: result([rung for rung in suite.rungs if rung.env == env]) for env in suite.envs}
    if as_json:
        about = {"suite": suite.name, "version": suite.version, "policy": policy, "expected_tokens": expected}
        environments = [{"env": env, **asdict(each)} for env, each in by_env.items()]
        tasks = [asdict(rung) | asdict(each) for rung, each in by_rung.items()]
        print_json(about | asdict(whole) | {"environments": environments, "tasks": tasks})
        return
    for title, parts in (("task", by_rung), ("environment", by_env)):
        print_table(
            (title, *COLUMNS), [(name, *map(cell, vars(each).values())) for name, each in parts.items()]
        )
    score = "no score until every episode has finished"
    if whole.mean_score is not None:
        score = f"{whole.mean_score:.3f} (95% interval {cell(whole.interval)})"
    cost = f", for {whole.tokens:,} tokens" if whole.tokens else ""
    results.print(f"{policy} on suite {suite.name}, version {suite.version}: {score}{cost}.")
