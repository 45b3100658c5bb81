"""Makes small logs and runs for the tests."""

import json

import numpy as np

from shipgym.analysis.reading import read_logs
from shipgym.analysis.runs import Run, Subject
from shipgym.rollouts.log import EpisodeRecord


def episode(seed, total, **fields):
    """One line, as the product writes it."""
    usual = {"env": "toy", "version": "1", "task_name": "easy", "policy": "learner", "score": total}
    steps = {"actions": [{"action_type": "skip"}] * 3, "rewards": [9.0] * 3}
    return EpisodeRecord(seed=seed, total=total, **usual | steps | fields).to_line()


def edited(line, **fields):
    """The line with fields that another release may write."""
    return json.dumps(json.loads(line) | fields, separators=(",", ":")) + "\n"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else "".join(content).encode())
    return path


def read(*paths, **options):
    """The runs, and the warnings as one text."""
    warnings = []
    return read_logs(paths, warn=warnings.append, **options), "\n".join(warnings)


def run_of(values, task="easy", source="log", policy="", version="", **fields):
    fields.setdefault("x", np.arange(1.0, len(values) + 1))
    subject = Subject(task, policy=policy, version=version)
    return Run(subject, source, values=np.asarray(values, dtype=float), **fields)
