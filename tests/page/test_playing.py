"""Whole episodes in a real browser, by keyboard."""

import pytest
from playwright.sync_api import expect

import shipgym
from code_review.repositories.rewards import FIX, PLACE
from page.browsing import actions_of
from shipgym.core.sessions import client_class
from support import serving

pytestmark = pytest.mark.slow


def score_of_the_client(url, env, actions, **problem):
    with client_class(shipgym.load_spec(env))(url) as client:
        client.reset(**problem)
        return [client.step(action) for action in actions][-1].observation.score


@pytest.mark.parametrize(
    ("env", "task_name", "level", "policy"),
    [
        ("project_manager", "hard_sprint", None, "expert"),
        ("project_manager", "starter", 3, "oracle"),
        ("project_manager", "roadmap", 1, "expert"),
        ("code_review", "medium", None, "oracle"),
        ("code_review", "starter", 2, "oracle"),
        ("code_review", "pull_request", 0, "oracle"),
        ("code_review", "escaped_bug", None, "oracle"),
        ("log_triage", "cascading_failure", None, "expert"),
        ("log_triage", "starter", 3, "expert"),
        ("log_triage", "outage", 0, "oracle"),
    ],
)
def test_an_episode_scores_as_through_the_client(env, task_name, level, policy, playing, web_url):
    actions, tab = actions_of(policy, env, task_name, 3, level), playing(env, task_name, 3, level, width=390)
    for action in actions:
        assert tab.fits()
        tab.send(**action)
    assert (
        0
        < tab.score
        == score_of_the_client(web_url(env), env, actions, task_name=task_name, seed=3, level=level)
    )
    expect(tab.feed.get_by_text("Debrief")).to_be_in_viewport()


def test_a_task_is_assigned_from_its_card(playing):
    tab = playing("project_manager", "easy_sprint").click("Assign T04…")
    name = (taker := tab.dialog.locator("[data-action]").first).inner_text()
    tab.press(taker)
    expect(tab.page.locator("#column-in_progress [data-task=T04]")).to_contain_text(name)
    expect(tab.page.locator(".sg-lane", has_text=name).locator(".sg-work")).to_have_text("T04")
    expect(tab.click("Move T04…").dialog.get_by_role("button", name=name)).to_have_count(0)


def test_a_roadmap_is_planned_on_its_board(playing):
    plan, *rest = actions_of("oracle", "project_manager", "roadmap", 3, 0)
    tab = playing("project_manager", "roadmap", 3, 0)
    first = plan["queues"][0]
    tab.click(task := first["tasks"][0].partition("@")[0], first["person"])
    expect(tab.page.get_by_role("textbox", name=first["person"])).to_have_value(f"{task}, ")
    for queue in plan["queues"]:
        tab.page.get_by_role("textbox", name=queue["person"]).fill(" ".join(queue["tasks"]))
    for promise in plan["promises"]:
        tab.page.get_by_label(f"The promise for {promise['milestone']}", exact=True).fill(str(promise["day"]))
    while not tab.feed.get_by_text("Debrief").count():
        tab.click("Send the plan and promises")
    assert tab.score == 1 and not any("queues" in action for action in rest)


def test_a_request_is_reviewed_on_its_diff_and_mended_in_the_editor(playing):
    actions = {a["action_type"]: a for a in actions_of("oracle", "code_review", "pull_request", 3, 0)}
    comment, edit, tab = actions["comment"], actions["edit"], playing("code_review", "pull_request", 3, 0)
    tab.click(f"Read {edit['path']}")
    tab.page.get_by_label(f"comment on line {comment['line']}", exact=True).first.click()
    tab.page.keyboard.type("Wrong.")
    tab.click("Send")
    expect(tab.page.locator(f".sg-line:has([data-n='{comment['line']}']) + .sg-note").first).to_be_attached()
    tab.press(tab.page.get_by_text(f"Edit {edit['path']}"))
    editor = tab.page.get_by_role("textbox", name=edit["path"])
    editor.fill(editor.input_value().replace(edit["search"], edit["replace"]))
    assert tab.click("Save the change", "Done").score == pytest.approx(FIX + PLACE)


def test_an_outage_is_inspected_on_its_graph_and_queried(playing):
    tab = playing("log_triage", "outage", 1, 1)
    tab.press(tab.page.locator(".sg-node.sg-bad").first)
    tab.click("Inspect it")
    expect(tab.page.get_by_role("img", name="latency_ms, by minute").first).to_be_in_viewport()
    tab.page.locator("#sql").fill(sql := "SELECT minute, sum(rps) AS load\nFROM traffic GROUP BY minute")
    tab.page.keyboard.press("Control+Enter")
    expect(tab.page.get_by_role("img", name="load, by minute")).to_be_in_viewport()
    expect(tab.page.locator("#sql")).to_have_value(sql)


def test_the_expert_is_watched_without_ending_ones_own_episode(playing):
    tab = playing("log_triage", "single_crash").click("Traces")
    assert tab.choose("starter", 1, 3).click("Watch the expert").score == 1
    tab.click("Back to my episode").has_played(1)


def test_a_token_signs_in(open_tab):
    with serving("log_triage", "--web", "--workers", 2, SHIPGYM_TOKEN="sesame") as (_, url):
        wrong = open_tab(url, http_credentials={"username": "me", "password": "barley"})
        expect(wrong.page.locator("body")).to_contain_text("needs its token")
        tab = open_tab(url, http_credentials={"username": "me", "password": "sesame"})
        tab.settle().click("Traces", "P1").has_played(2)
