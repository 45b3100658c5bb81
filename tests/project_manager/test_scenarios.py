import json

import pytest
import yaml

from project_manager.backlogs import MAX_FILE_BYTES, load_scenarios
from project_manager.settings import ProjectManagerSettings
from project_manager.spec import SPEC
from shipgym.errors import UsageError
from support import ROOT, play, shipgym

EXAMPLE = ROOT / "examples" / "scenarios.yaml"
TEXT = EXAMPLE.read_text("utf-8")


def test_a_scenario_is_a_task_that_the_expert_can_deliver():
    environment = SPEC.environment(ProjectManagerSettings(scenarios=EXAMPLE))
    seen = play(SPEC, "checkout_launch", 0, "expert", environment)
    assert seen[-1].score == 1.0
    assert "(Finish T02 by day 10.)" in "".join(observation.text for observation in seen)


@pytest.mark.slow
def test_run_and_replay_take_the_flag(tmp_path):
    log = tmp_path / "log.jsonl"
    ran = shipgym("run", "project_manager", "--scenarios", EXAMPLE, "--task", "checkout_launch", "--out", log)
    assert ran.returncode == 0 and "1.000" in ran.stdout
    assert shipgym("replay", log, "--scenarios", EXAMPLE).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", [".JSON", ".yml"])
def test_files_saved_in_other_ways_read_the_same(tmp_path, suffix, encoding):
    text = json.dumps(yaml.safe_load(TEXT), indent="\t", ensure_ascii=False) if suffix == ".JSON" else TEXT
    path = tmp_path / f"team{suffix}"
    path.write_text(text.replace("backend", "Backend"), encoding, newline="\r\n")
    assert load_scenarios(path) == load_scenarios(EXAMPLE)


def test_yaml_does_not_reinterpret_ids_and_names(tmp_path):
    path = tmp_path / "team.yaml"
    path.write_text(TEXT.replace("T01", "010").replace("Ada", "No"), "utf-8")
    problem = load_scenarios(path)["checkout_launch"].problem
    assert (problem.tasks[0].id, problem.developers[0].name) == ("010", "No")


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (
            "deadline: 8",
            "deadline: 8, depends_on: [T03]",
            r"tasks: depends_on has a cycle: T01 -> T03 -> T01",
        ),
        ("depends_on: [T01]", "depends_on: [T09]", r"checkout_launch.tasks.2.depends_on: unknown id T09"),
        ("depends_on", "dependson", r"tasks.2.dependson: Extra"),
        ("effort: 6", "effort: lots", r"tasks.0.effort: Input should be a valid integer"),
        ("task_type: feature", "task_type: chore", r"tasks.0.task_type: Input should be 'feature'"),
        ("id: T02", "id: T01", r"tasks.1.id: T01 is used twice"),
        ("dev_id: dev2", "dev_id: dev9", r"absences.0.dev_id: unknown id dev9"),
        ("affects_tasks: [T02]", "affects_tasks: [T07]", r"instructions.0.affects_tasks: unknown id T07"),
        (", deadline: 8", "", r"tasks.0: T01 needs a deadline"),
        ("deadline_day: 16", "deadline_day: 6", r"tasks.2: .*before sprint 2"),
        ("deadline_day: 16", "deadline_day: 26", r"tasks.2: .*after the last day"),
        ("required_skill: backend", "required_skill: devops", r"tasks.0.required_skill: no developer"),
        (
            "num_sprints: 2",
            "num_sprints: 2\n    num_sprints: 3",
            r"line 3: the key 'num_sprints' appears twice",
        ),
        ("[T01]", "[T01", r"line 19"),
        ("scenarios:", "#" * MAX_FILE_BYTES + "\nscenarios:", r"larger than the limit"),
        ("scenarios:", "loop: &a [*a]\nscenarios:", r"expands to more than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, old, new, cause):
    path = tmp_path / "team.yaml"
    path.write_text(TEXT.replace(old, new, 1), "utf-8")
    with pytest.raises(UsageError, match=cause):
        load_scenarios(path)
