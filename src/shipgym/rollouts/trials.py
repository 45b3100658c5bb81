"""Plays baseline episodes in-process and keeps what the audit needs of each."""

import asyncio
import multiprocessing
import os
import pickle
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from shipgym.core.data import digest
from shipgym.core.registry import EnvironmentSpec
from shipgym.core.sessions import Session
from shipgym.core.settings import Settings
from shipgym.rollouts.episode import Job, play
from shipgym.rollouts.log import EpisodeRecord

CHUNK = 15


@dataclass(frozen=True)
class Trial:
    record: EpisodeRecord
    problem: str
    """A hash of the first text."""
    transcript: str
    """A hash of every observation and the last state."""
    shows_seed: bool


def run_trial(spec: EnvironmentSpec, settings: Settings, job: Job) -> Trial:
    environment = spec.environment(settings)
    shown: list[str] = []
    texts: list[str] = []

    def watch(observation: Any) -> None:
        shown.append(observation.model_dump_json())
        texts.append(observation.text)

    policy = spec.policy(job.policy, job.draw, settings, job.options)
    record = asyncio.run(play(Session(environment), job, policy, watch))
    shown.append(environment.state.model_dump_json())
    environment.close()
    everything = "\n".join(shown)
    return Trial(record, digest("".join(texts[:1])), digest(everything), str(job.seed) in everything)


def run_trials(
    spec: EnvironmentSpec, settings: Settings, jobs: Sequence[Job], workers: int
) -> Iterator[Trial]:
    """Play in new processes, whose string hashes differ from this one's."""
    # A pool that cannot pickle its work hangs on shutdown, so find that out first.
    pickle.dumps((spec, settings))
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])  # OpenEnv is then imported once, for all the workers.
    pool = ProcessPoolExecutor(workers, context)
    try:
        # The workers start while `map` hands out the jobs.
        with _random_hash_seeds():
            trials = pool.map(partial(run_trial, spec, settings), jobs, chunksize=CHUNK)
        yield from trials
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _random_hash_seeds() -> Iterator[None]:
    """A new Python draws its own unless this variable is set, and no argument can tell it otherwise."""
    fixed = os.environ.pop("PYTHONHASHSEED", None)
    try:
        yield
    finally:
        if fixed is not None:
            os.environ["PYTHONHASHSEED"] = fixed
