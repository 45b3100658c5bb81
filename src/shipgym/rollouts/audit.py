"""Measures promises 1 to 4: solvable, no shortcuts, fresh and repeatable."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from shipgym.core.listing import listing
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.rewards import MAX_SHAPING, tidy
from shipgym.core.settings import Settings
from shipgym.core.task import AuditLimits
from shipgym.rollouts.episode import Job
from shipgym.rollouts.trials import Trial, run_trial, run_trials

# Long enough that finding it in an observation is no accident.
FIRST_SEED = 7_340_912_650_000
REPEATED_PER_POLICY = 2

Trials = dict[str, list[Trial]]


@dataclass(frozen=True)
class TaskAudit:
    env: str
    task_name: str
    episodes: int
    distinct_problems: int
    lowest_oracle_score: float
    scores: dict[str, float]
    """Each policy's mean."""
    returns: dict[str, float]
    broken: list[str]
    level: int | None = None


def audit_jobs(spec: EnvironmentSpec, episodes: int, tasks: Sequence[str] = ()) -> list[Job]:
    """For every level of each task."""
    environment, jobs = spec.environment(), []
    listed = listing(environment)
    for task_name in tasks or environment.tasks:
        baselines = spec.baselines_of(task_name)
        for level in environment.task_named(task_name).rungs:
            limits = _limits(spec, environment.settings, task_name, level)
            options: dict[str, object] = {} if level is None else {"level": level}
            options |= {} if limits.split == "train" else {"split": limits.split}
            seeds = episodes + -episodes % limits.episodes_in_blocks_of
            # One seed's episodes come together, since a task may keep a problem that was slow to make.
            jobs += [
                Job.of(listed, policy, task_name, FIRST_SEED + index, options=options)
                for index in range(max(seeds, limits.least_episodes))
                for policy in baselines.names
                if index < seeds or policy not in ("oracle", "expert")
            ]
    return jobs


def audit(
    spec: EnvironmentSpec,
    settings: Settings,
    jobs: Sequence[Job],
    workers: int | None = None,
    on_trial: Callable[[], None] = lambda: None,
) -> list[TaskAudit]:
    by_task: dict[tuple[str, int | None], Trials] = defaultdict(lambda: defaultdict(list))
    for trial in run_trials(spec, settings, jobs, workers or os.cpu_count() or 1):
        record = trial.record
        by_task[record.task_name, record.options.get("level")][record.policy].append(trial)
        on_trial()
    return [_judge(spec, settings, *rung, trials) for rung, trials in by_task.items()]


def _judge(
    spec: EnvironmentSpec, settings: Settings, task_name: str, level: int | None, trials: Trials
) -> TaskAudit:
    # A failed episode breaks the audit by itself, so counting it as 0 here hides nothing.
    scores = {policy: tidy(fmean(t.record.score or 0 for t in group)) for policy, group in trials.items()}
    returns = {policy: tidy(fmean(t.record.total or 0 for t in group)) for policy, group in trials.items()}
    oracle = trials["oracle"]
    distinct = len({trial.problem for trial in oracle})
    limits = _limits(spec, settings, task_name, level)
    broken = [
        *_contract_breaches(trials),
        *_unsolved(oracle),
        *_paying_shortcuts(spec.baselines_of(task_name).shortcuts, limits, scores, returns),
        *_stale(trials, distinct, limits),
        *_unrepeated(spec, settings, trials),
    ]
    lowest = min(trial.record.score or 0 for trial in oracle)
    return TaskAudit(spec.name, task_name, len(oracle), distinct, lowest, scores, returns, broken, level)


def _contract_breaches(trials: Trials) -> Iterator[str]:
    for policy, group in trials.items():
        for record in (trial.record for trial in group):
            if record.score is None or record.total is None:
                breach = f"failed with {record.error}"
            elif not 0 <= record.score <= 1 or any(abs(reward) > 1 for reward in record.rewards):
                breach = "got a score or a reward that is out of range"
            elif tidy(abs(record.total - record.score)) > MAX_SHAPING:
                breach = f"got a return of {record.total} for a score of {record.score}"
            else:
                continue
            yield f"contract: {policy} {breach} on seed {record.seed}"
            break


def _unsolved(oracle: list[Trial]) -> Iterator[str]:
    if seeds := [trial.record.seed for trial in oracle if trial.record.score != 1]:
        yield f"solvable: the oracle is below 1.0 on {len(seeds)} seeds, first on {seeds[0]}"


def _limits(spec: EnvironmentSpec, settings: Settings, task_name: str, level: int | None) -> AuditLimits:
    baselines, own = (
        spec.baselines_of(task_name),
        spec.environment(settings).task_named(task_name).audit_at(level),
    )
    fair = baselines.honest_on.get(task_name, ())
    return own or AuditLimits(expert_lead=baselines.expert_lead, fair_shortcuts=fair)


def _paying_shortcuts(
    shortcuts: Iterable[str], limits: AuditLimits, scores: dict[str, float], returns: dict[str, float]
) -> Iterator[str]:
    for name in shortcuts:
        if name in limits.fair_shortcuts:
            continue
        if scores[name] > limits.shortcut_score:
            yield f"no shortcuts: {name} scores {scores[name]:.2f}"
        if limits.expert_lead is not None and returns[name] >= returns["expert"]:
            yield f"no shortcuts: {name} earns as much as the expert"
    if limits.expert_lead is not None and scores["expert"] - scores["random"] < limits.expert_lead:
        yield f"no shortcuts: random is within {limits.expert_lead} of the expert"
    if scores["expert"] < limits.expert_score:
        yield f"solvable: the expert scores only {scores['expert']:.2f}"


def _stale(trials: Trials, distinct: int, limits: AuditLimits) -> Iterator[str]:
    if distinct < len(trials["oracle"]) and not limits.finite:
        yield f"fresh: {len(trials['oracle'])} seeds give only {distinct} problems"
    if any(trial.shows_seed for group in trials.values() for trial in group):
        yield "fresh: an observation or the state shows the seed"


def _unrepeated(spec: EnvironmentSpec, settings: Settings, trials: Trials) -> Iterator[str]:
    for policy, group in trials.items():
        for trial in group[:REPEATED_PER_POLICY]:
            record = trial.record
            again = run_trial(
                spec,
                settings,
                Job(record.env, record.version, policy, record.task_name, record.seed, record.options),
            )
            if again.transcript != trial.transcript:
                yield f"repeatable: {policy} sees other bytes in another process on seed {record.seed}"
                return
