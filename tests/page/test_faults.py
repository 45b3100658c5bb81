"""The ways in which a page loses an episode, does the wrong thing or hides what happened."""

import pytest
import yaml
from playwright.sync_api import expect

import shipgym
from page.browsing import MARKUP, actions_of
from support import ROOT, serving

pytestmark = pytest.mark.slow


def test_an_episode_outlives_the_task_list_a_reload_the_network_and_other_tabs(playing):
    tab = playing("log_triage", "single_crash", 4).click("Traces")
    tab.choose("outage", 9).page.reload()
    tab.settle().has_played(1)
    for seed in range(4):
        playing("log_triage", "single_crash", seed).click("P2")
    tab.page.context.set_offline(True)
    tab.button("P1").click()
    expect(tab.page.locator("#notice")).to_contain_text("keeps trying")
    tab.page.context.set_offline(False)
    tab.has_played(2)
    expect(tab.page.locator("#playing")).to_have_text("single_crash, seed 4.")
    tab.begin("starter", 0).page.go_back()
    tab.has_played(2)


def test_a_step_whose_answer_was_lost_is_played_once(playing):
    tab = playing("project_manager", "easy_sprint")
    tab.page.route("**/screen", lambda route: (route.fetch(), route.abort()), times=1)
    tab.click("Wait a day").has_played(1)
    expect(tab.page.locator("#board")).to_contain_text("Day 2 of 10")


def test_a_link_brings_it_back_in_another_browser_once_its_actions_are_agreed_to(playing, open_tab):
    seed = 2**53 + 1
    link = playing("log_triage", "single_crash", seed).click("Traces").page.url
    tab = open_tab(link)
    expect(tab.dialog).to_contain_text("request_more_logs")
    expect(tab.feed).to_be_empty()
    tab.click("Play them").has_played(1)
    expect(tab.page.get_by_label("Seed")).to_have_value(str(seed))
    expect(open_tab(link[:-9]).page.locator("#notice")).to_contain_text("cut short")


def test_new_episode_stops_the_expert(playing):
    tab = playing("project_manager", "project_easy")
    tab.button("Watch the expert").click()
    tab.has_played(1)
    tab.click("New episode").page.wait_for_timeout(1500)
    tab.has_played(0)


def test_the_browsers_back_leads_from_the_expert_to_ones_own_episode(playing):
    tab = playing("log_triage", "single_crash", 4).click("Traces")
    shown, own = tab.page.locator("#playing"), "single_crash, seed 4."
    tab.choose("starter", 1, 3).click("Watch the expert", "Watch the expert").page.go_back()
    expect(shown).to_have_text(own)
    tab.settle().click("P1").page.go_forward()
    expect(shown).to_have_text("The expert plays starter, level 3, seed 1.")
    tab.button("Back to my episode").click()
    expect(shown).to_have_text(own)
    tab.settle().has_played(2)
    tab.choose("starter", 1, 3).click("Watch the expert").begin("starter", 0).page.go_back()
    expect(shown).to_have_text(own)
    tab.has_played(2)


@pytest.mark.parametrize(
    ("label", "gap", "steps"), [("→", 100, 1), ("→", 900, 1), ("a day", 100, 1), ("a day", 400, 2)]
)
def test_a_second_click_is_played_only_if_it_was_meant(label, gap, steps, playing):
    tab = playing("project_manager", "easy_sprint")
    tab.page.evaluate(
        "Object.defineProperty(MouseEvent.prototype, 'timeStamp', {get: () => window.now ?? 0})"
    )
    box = tab.page.locator("#offers button", has_text=label).first.bounding_box()
    tab.page.mouse.click(box["x"] + 9, box["y"] + 9)
    tab.has_played(1)
    tab.page.evaluate(f"window.now = {gap}")
    assert tab.page.evaluate("at => document.elementFromPoint(at.x + 9, at.y + 9).dataset.action", box)
    tab.page.mouse.down(click_count=1 + (gap < 500))
    tab.page.mouse.up(click_count=1 + (gap < 500))
    tab.settle().has_played(steps)


def test_typing_in_a_plan_or_after_a_query_sends_nothing(playing):
    plan = playing("project_manager", "roadmap", level=0)
    plan.page.get_by_label("The promise for M1", exact=True).press_sequentially("9\n")
    plan.settle().has_played(0)
    tab = playing("log_triage", "outage")
    tab.page.locator("#sql").fill("SELECT 1")
    tab.page.keyboard.press("Control+Enter")
    tab.has_played(1)
    tab.page.keyboard.type(" + 2")
    expect(tab.page.locator("#sql")).to_have_value("SELECT 1 + 2")
    tab.settle().has_played(1)


def test_an_unsaved_edit_outlives_a_reload_and_holds_back_the_end(playing):
    tab = playing("code_review", "easy")
    tab.press(tab.page.get_by_text("Edit the code"))
    tab.page.locator(".sg-editor").fill("x = 1")
    tab.page.reload()
    expect(tab.settle().page.locator(".sg-editor")).to_have_value("x = 1")
    expect(tab.click("Approve").page.locator("#notice")).to_contain_text("not saved")
    tab.click("Discard it", "Approve").has_played(1)


def test_what_was_typed_about_one_line_is_not_offered_for_another(playing):
    tab = playing("code_review", "easy")
    tab.page.locator("#code .sg-line").nth(15).click()
    expect(tab.dialog.locator("[name=line]")).to_have_value("16")
    tab.page.keyboard.type("Old.")
    tab.click("Close", "comment…")
    for name in ("line", "comment_text"):
        expect(tab.dialog.locator(f"[name={name}]")).to_have_value("")


def test_a_second_enter_does_not_press_another_button(playing):
    tab = playing("log_triage", "single_crash").click("P1")
    tab.page.keyboard.press("Enter")
    tab.settle().has_played(1)


def test_a_draft_lasts_through_a_step_but_not_into_a_new_episode(playing):
    tab = playing("code_review", "easy").click("question…")
    (draft := tab.page.locator("textarea[name=question]")).fill("Why?")
    tab.click("Close", "skip", "question…", "Close")
    expect(draft).to_have_value("Why?")
    tab.click("New episode")
    expect(draft).to_have_value("")


@pytest.mark.parametrize("width", [390, 1280])
def test_a_refusal_is_in_view_wherever_the_page_is_scrolled(width, playing):
    tab = playing("project_manager", "project_hard", width=width).click("unblock…")
    tab.page.keyboard.type("T01")
    tab.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    tab.click("Send")
    expect(tab.feed.get_by_text("Refused: T01 is not blocked")).to_be_in_viewport()


def test_a_wrong_fix_ends_with_why_and_earlier_output_stays(playing):
    tab = playing("code_review", "medium", 2).click("Run the tests")
    tab.send("fix", search="GRANULE = 15", replace="GRANULE = 15  # minutes").click("Finish the review")
    expect(tab.feed.locator(".sg-loss")).to_contain_text("The fix left tests failing")
    expect(tab.feed.locator(".sg-step").last).to_contain_text("FAIL")


def test_the_end_of_an_incident_names_its_team_and_remedy(playing):
    right = {
        a["action_type"]: a.get("value") for a in actions_of("oracle", "log_triage", "cascading_failure", 1)
    }
    debrief = playing("log_triage", "cascading_failure", 1).click("Resolve").feed.locator(".sg-debrief")
    for answer in (right["escalate"], right["remediate"]):
        expect(debrief).to_contain_text(answer)


def test_on_a_phone_the_graph_is_a_list_that_can_be_read(playing):
    tab = playing("log_triage", "silent_degradation", width=390)
    expect(tab.page.locator(".sg-graph svg")).to_be_hidden()
    assert tab.page.locator(".sg-calls").first.bounding_box()["height"] >= 14 and tab.fits()


def test_code_is_copied_typed_and_deleted_as_in_an_editor(playing):
    code, tab = (
        shipgym.make("code_review").reset(2, task_name="medium").code_snippet,
        playing("code_review", "medium", 2),
    )
    tab.page.locator("#code .sg-listing").select_text()
    assert tab.page.evaluate("getSelection().toString()").rstrip() == code.rstrip()
    tab.click("execute…").page.keyboard.type("x = 6\nprint(x * 7)")
    assert tab.dialog.locator("textarea").evaluate("field => getComputedStyle(field).borderTopWidth") == "1px"
    expect(tab.click("Send").feed).to_contain_text("42")
    tab.send("fix", search="GRANULE = 15\n", replace="")
    expect(tab.page.locator(".sg-removed")).to_have_text("GRANULE = 15")


def test_an_invalid_action_is_explained_in_its_form_and_costs_nothing(playing):
    tab = playing("code_review", "easy").send("fix")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("fix needs either")
    tab.has_played(0)


def test_markup_in_code_comments_and_results_stays_text(playing):
    review = playing("code_review", "medium", 2).send("comment", comment_text=MARKUP, line=1)
    review.send("fix", search="GRANULE = 15", replace=f"GRANULE = 15  # {MARKUP}")
    expect(review.page.locator(".sg-added")).to_contain_text(MARKUP)
    assert MARKUP in review.page.locator(".sg-editor").input_value()
    quoted = MARKUP.replace("'", "''")
    outage = playing("log_triage", "outage").send(
        "query", sql=f"SELECT '{quoted}' AS message FROM logs LIMIT 1"
    )
    expect(outage.page.locator("td")).to_have_text(MARKUP)
    assert review.is_plain_text() and outage.is_plain_text()


def test_markup_in_a_scenarios_names_stays_text(open_tab, tmp_path):
    name, scenario = next(
        iter(yaml.safe_load((ROOT / "examples/scenarios.yaml").read_text())["scenarios"].items())
    )
    for named in (*scenario["developers"], *scenario["tasks"]):
        named["name"] = f"{MARKUP}{named['id']}"
    (file := tmp_path / "own.yaml").write_text(
        yaml.safe_dump({"scenarios": {name: scenario | {"description": MARKUP}}})
    )
    with serving("project_manager", "--web", "--scenarios", file) as (_, url):
        tab = open_tab(url).begin(name, 0)
        tab.press(tab.page.locator("#offers button", has_text="→").first)
        expect(tab.page.locator("#column-in_progress")).to_contain_text(MARKUP)
        assert tab.is_plain_text()
        tab.page.get_by_label("Options").fill(f"scenario={name}")
        expect(
            tab.begin("roadmap", 0).click("Send the plan and promises").page.locator("#plan")
        ).to_contain_text(MARKUP)
        assert tab.is_plain_text() and not tab.page.locator(".sg-refused").count()
