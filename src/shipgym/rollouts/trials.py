"""Plays baseline episodes in-process and keeps what the audit needs of each."""

import asyncio
import hashlib
import multiprocessing
import os
import pickle
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

from shipgym.core.registry import EnvironmentSpec
from shipgym.core.settings import Settings
from shipgym.rollouts.episode import Job, play
from shipgym.rollouts.log import EpisodeRecord
from shipgym.rollouts.sessions import LocalSession
from shipgym.serving.lean import skip_unused_imports

CHUNK = 8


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

    policy = spec.baselines.make(job.policy, job.draw, settings)
    record = asyncio.run(play(LocalSession(environment), job, policy, watch))
    shown.append(environment.state.model_dump_json())
    environment.close()
    everything = "\n".join(shown)
    return Trial(record, _hash("".join(texts[:1])), _hash(everything), str(job.seed) in everything)


def run_trials(
    spec: EnvironmentSpec, settings: Settings, jobs: Sequence[Job], workers: int
) -> Iterator[Trial]:
    """Play in new processes, whose string hashes differ from this one's."""
    # A pool that cannot pickle its work hangs on shutdown, so find that out first.
    pickle.dumps((spec, settings))
    other_hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, spawn, initializer=skip_unused_imports)
    try:
        # The workers start, and inherit this, while `map` hands out the jobs.
        with patch.dict(os.environ, PYTHONHASHSEED=other_hash_seed):
            trials = pool.map(partial(run_trial, spec, settings), jobs, chunksize=CHUNK)
        yield from trials
    finally:
        pool.shutdown(cancel_futures=True)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
