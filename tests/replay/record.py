"""Records a task's current version: python -m tests.replay.record ENV [TASK...]

A task with an earlier version plays that version's inputs again. A new task is played by its baselines.
Without TASK, each task whose version has no file is recorded. No file is ever overwritten.
"""

import argparse

from pydantic import BaseModel
from tests.replay import store
from tests.replay.digests import pinned_fields
from tests.replay.plans import first_set
from tests.replay.playback import observed, repeating, sessions
from tests.small_repository.building import in_place_of_the_bundled_index

from shipgym.core.registry import environment_names, load_spec


def record_task(spec, task_name):
    path = store.path_of(spec, task_name)
    if path.exists():
        raise FileExistsError(f"{path} exists. A change to a task needs a new version.")
    settings = spec.environment.settings_cls()
    if versions := store.recorded_versions(spec, task_name):
        earlier = store.read(store.path_of(spec, task_name, versions[-1]))
        inputs = [episode | {"policy": repeating(episode)} for episode in earlier.episodes]
    else:
        inputs = first_set(spec, settings, task_name)
    store.write(path, recorded(spec, settings, task_name, inputs))
    return path


def recorded(spec, settings, task_name, inputs):
    recording = store.Recording(task_name, pinned_fields(spec.environment.observation_cls), [])
    for episode, environment in sessions(spec, settings, inputs):
        choose = _giving_dicts(episode.pop("policy"))
        start, *steps = (step[:3] for step in observed(environment, episode["options"], choose, recording))
        recording.episodes.append(episode | {"start": start[2], "steps": steps})
    return recording


def _giving_dicts(policy):
    def choose(seen):
        action = policy(seen)
        return (
            action.model_dump(mode="json", exclude_defaults=True) if isinstance(action, BaseModel) else action
        )

    return choose


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("env", choices=environment_names())
    parser.add_argument("tasks", nargs="*", metavar="task")
    arguments = parser.parse_args()
    spec = load_spec(arguments.env)
    tasks = spec.environment().playable
    if unknown := set(arguments.tasks) - set(tasks):
        parser.error(f"Unknown task {min(unknown)!r}. The tasks are: {', '.join(tasks)}.")
    for task_name in arguments.tasks or [task for task in tasks if not store.path_of(spec, task).exists()]:
        try:
            print(record_task(spec, task_name))
        except FileExistsError as error:
            parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    with in_place_of_the_bundled_index():
        main()
