"""No text or reward of a released task changes unless the task's version does."""

import pytest
from tests.replay import record, store
from tests.replay.playback import differences

from shipgym.core.registry import environment_names, load_spec

TASKS = [
    pytest.param(name, task, marks=[pytest.mark.slow] * (task in ("outage", "pull_request")))
    for name in environment_names()
    for task in load_spec(name).environment().playable
]


@pytest.mark.parametrize("name, task_name", TASKS)
def test_the_recorded_episodes_play_the_same(name, task_name):
    spec = load_spec(name)
    path = store.path_of(spec, task_name)
    assert path.exists(), f"Record this version: python -m tests.replay.record {name} {task_name}"
    found = list(differences(spec, spec.environment.settings_cls(), store.read(path)))
    assert not found, f"{len(found)} episodes of {path.name} differ.\n" + "\n".join(found[:5])


@pytest.fixture
def triage():
    spec = load_spec("log_triage")
    recording = store.read(store.path_of(spec, "single_crash"))
    del recording.episodes[3:]
    return spec, spec.environment.settings_cls(), recording


def test_a_difference_names_its_episode_step_and_field(triage):
    *_, recording = triage
    episode = recording.episodes[1]
    episode["steps"][0][1] = 0.5
    digests = episode["steps"][0][2].split(",")
    digests[recording.fields.index("text")] = "else"
    episode["steps"][0][2] = ",".join(digests)
    [found] = differences(*triage)
    assert f"episode {episode['name']!r}, step 1 " in found
    assert "reward was 0.5" in found and "text differs" in found


def test_a_new_version_replays_the_old_inputs_and_no_file_is_overwritten(triage, tmp_path, monkeypatch):
    spec, _, old = triage
    monkeypatch.setattr(store, "EPISODES", tmp_path)
    store.write(store.path_of(spec, "single_crash", "0.9.0"), old)
    new = store.read(record.record_task(spec, "single_crash"))
    assert list(differences(*triage[:2], new)) == []
    for was, now in zip(old.episodes, new.episodes, strict=True):
        assert now["options"] == was["options"]
        assert [step[:2] for step in now["steps"]] == [step[:2] for step in was["steps"]]
    with pytest.raises(FileExistsError):
        record.record_task(spec, "single_crash")
