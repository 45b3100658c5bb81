"""The replay set's files: one for each version of a task.

The first line names the pinned fields. Each further line is an episode: its `name`, the `options` of its
reset, the digests of its `start`, and its `steps` as [action, reward, digests]. An episode that `continues`
is played in the same session as the one before it.
"""

import json
from dataclasses import dataclass
from pathlib import Path

EPISODES = Path(__file__).parent / "episodes"


@dataclass
class Recording:
    task_name: str
    fields: list[str]
    episodes: list[dict]


def current_version(spec, task_name):
    return spec.environment().task_named(task_name).version


def path_of(spec, task_name, version=None):
    return EPISODES / spec.name / f"{task_name}-{version or current_version(spec, task_name)}.jsonl"


def recorded_versions(spec, task_name):
    """Oldest first."""
    paths = (EPISODES / spec.name).glob(f"{task_name}-*.jsonl")
    versions = [path.stem.removeprefix(f"{task_name}-") for path in paths]
    return sorted(versions, key=lambda version: [int(part) for part in version.split(".")])


def read(path):
    header, *episodes = map(json.loads, path.read_text("utf-8").splitlines())
    return Recording(header["task_name"], header["fields"], episodes)


def write(path, recording):
    lines = [{"task_name": recording.task_name, "fields": recording.fields}, *recording.episodes]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
