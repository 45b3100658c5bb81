import asyncio
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shipgym.cli.curves import Warnings
from shipgym.cli.recording import recording
from shipgym.errors import EnvironmentFault
from shipgym.terminal import AsJson, print_json, print_table, results

if TYPE_CHECKING:
    from shipgym.analysis.runs import Run
    from shipgym.core.registry import EnvironmentSpec

POLICIES = ("random", "expert", "oracle")
BASELINE_EPISODES = 3
DRAWN_BASELINE_EPISODES = 20
TEST_EPISODES = 20
PROBLEMS_IN_A_WINDOW = 10


def demo(
    out: Annotated[Path, typer.Option(help="The folder for the logs and the picture.")] = Path(
        "outputs/demo"
    ),
    as_json: AsJson = False,
) -> None:
    """Serve each environment, play its baselines, train the small learner and draw its curves."""
    from shipgym.core.registry import environment_names, load_spec

    baselines, training, picture = out / "baselines.jsonl", out / "training.jsonl", out / "reward_curve.png"
    for log in (baselines, training):
        log.unlink(missing_ok=True)
    rows = [row for name in environment_names() for row in _show(load_spec(name), baselines, training)]
    _draw(training, baselines, picture)
    if as_json:
        print_json({"scores": rows, "picture": str(picture)})
        return
    header = ("env", "task", *POLICIES, "untrained", "trained")
    print_table(header, [[row.get(column) for column in header] for row in rows], "Mean scores")
    results.print(f"Wrote {picture}, and the episode logs beside it.")


def _draw(training: Path, baselines: Path, picture: Path) -> None:
    from shipgym.analysis.baselines import match_baselines
    from shipgym.analysis.curves import build_curves
    from shipgym.analysis.plot import draw
    from shipgym.analysis.reading import read_logs
    from shipgym.training.loop import GROUP_SIZE

    warn = Warnings()
    curves = build_curves(
        [_by_problem(run, GROUP_SIZE) for run in read_logs([training], warn=warn)], warn=warn
    )
    levels = match_baselines(read_logs([baselines], warn=warn), curves, warn)
    draw(curves, picture, baselines=levels, window=PROBLEMS_IN_A_WINDOW, warn=warn)


def _by_problem(run: "Run", group: int) -> "Run":
    """A group's episodes share a problem, so they rise and fall together, and are one point."""
    means = run.values.reshape(-1, group).mean(axis=1)
    return replace(run, x=run.x[group - 1 :: group], values=means, parts={}, seeds=None)


def _show(spec: "EnvironmentSpec", baselines: Path, training: Path) -> list[dict[str, Any]]:
    from shipgym.core.listing import listing
    from shipgym.rollouts.episode import Job
    from shipgym.rollouts.runner import run_jobs
    from shipgym.rollouts.summary import summarise
    from shipgym.serving.local import local_server
    from shipgym.training.loop import train

    environment = spec.environment
    settings = environment.settings_cls.for_own_code()
    listed = listing(environment(settings))
    rows: dict[str, dict[str, Any]] = {task: {"env": spec.name, "task": task} for task in environment.tasks}
    jobs = [
        Job.of(listed, policy, task, seed)
        for task in environment.tasks
        for policy in POLICIES
        for seed in range(DRAWN_BASELINE_EPISODES if task in spec.demo_training else BASELINE_EPISODES)
    ]
    with local_server(spec.name, settings) as url:
        with recording(f"Playing {spec.name}'s baselines", len(jobs), baselines) as keep:
            records = asyncio.run(
                run_jobs(
                    spec,
                    [url],
                    jobs,
                    lambda j: spec.policy(j.policy, j.draw, settings),
                    on_record=keep,
                )
            )
        if failure := next((record.error for record in records if record.error), None):
            raise EnvironmentFault(f"An episode of {spec.name} failed. {failure}")
        for summary in summarise(records):
            rows[summary.task_name][summary.policy] = summary.mean_score
        for task, episodes in spec.demo_training.items():
            with recording(f"Training on {task}", episodes, training) as keep:
                result = asyncio.run(train(spec, url, task, episodes, 0, TEST_EPISODES, keep))
            rows[task] |= {"untrained": result.before, "trained": result.after}
    return list(rows.values())
