"""An ending says what kind of problem it was, what was wrong and what would have worked."""

import re

import shipgym
from log_triage.outages.actions import MAX_STEPS
from log_triage.outages.clock import LAST_CALL
from log_triage.outages.levels import LEVELS as OUTAGE_LEVELS
from support import play


def test_only_running_out_of_steps_truncates(spec, task_name, level):
    assert not play(spec, task_name, 0, level=level)[-1].truncated
    session = shipgym.ToolSession(spec.name)
    session.reset(task_name=task_name, seed=0, level=level)
    last = session.finish()
    # A project's last day is its own end. So is an outage's last minute, if it comes before the last step.
    if task_name == "outage" and OUTAGE_LEVELS[level].look_minutes * MAX_STEPS > LAST_CALL:
        assert (last.truncated, last.time_elapsed_seconds) == (False, 60 * LAST_CALL)
        return
    assert last.truncated == (spec.name != "project_manager")
    task, options = spec.environment().task_named(task_name), spec.environment.options_cls(level=level)
    assert len(session.actions) == task.step_limit(options) <= task.max_steps


def test_closing_on_the_last_step_is_no_truncation():
    review = shipgym.make("code_review")
    review.reset(0, max_steps=1)
    assert not review.step({"action_type": "done"}).truncated


def test_an_incidents_debrief_is_a_recipe_for_full_marks():
    triage = shipgym.make("log_triage")
    triage.reset(1, task_name="cascading_failure")
    last = triage.step({"action_type": "ignore"})
    assert last.debrief.lost == {"A real fault was ignored.": 1}
    recipe = re.fullmatch(
        r"Apply (\S+) by step \d+, blame (\S+), say (P\d), page (\S+), and resolve.", last.debrief.solution
    )
    triage.reset(1, task_name="cascading_failure")
    for verb, value in zip(
        ("remediate", "identify_root_cause", "classify_severity", "escalate"), recipe.groups(), strict=True
    ):
        triage.step({"action_type": verb, "value": value})
    assert triage.step({"action_type": "resolve"}).score == 1 and last.tags["severity"] == recipe[3]


def test_a_failed_reviews_debrief_names_the_bug_a_test_and_the_change():
    review = shipgym.make("code_review")
    code = review.reset(2, task_name="medium").code_snippet
    review.step({"action_type": "fix", "fix_code": code + "# Fixed.\n"})
    last, request = review.step({"action_type": "done"}), review.world.request
    assert (
        f"{last.tags['bug'].replace('_', ' ')} at line {request.faulty_places[0][0]}" in last.debrief.problem
    )
    assert "Your code fails " in last.debrief.problem and last.debrief.lost == {
        "The fix left tests failing.": 1
    }
    added = [line[1:] for line in last.debrief.solution.split("\n") if line.startswith("+")]
    assert added and set(added) <= set(request.reference.split("\n"))


def test_a_projects_debrief_is_a_plan_for_every_task():
    session = shipgym.ToolSession("project_manager")
    session.reset(task_name="project_medium", seed=0)
    last = session.finish()
    planned = set(re.findall(r"(T\d+) days", last.debrief.solution))
    assert planned == set(re.findall(r"(T\d+) \(due", last.debrief.problem)) and len(planned) == 32
    assert last.tags["instructions"] == "reversed" and "Broken: I" in last.debrief.problem


def test_the_review_oracle_fits_a_short_episode():
    assert play(shipgym.load_spec("code_review"), "medium", 2, max_steps=3)[-1].score == 1
