"""Plays every environment's page in a real browser. Set SCREENSHOTS to a folder to keep pictures."""

import os
import shutil
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from support import SPECS, play, serving

MARKUP = '<img src=x onerror="window.injected = 1">'
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


def visit(browser, url):
    page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
    page.set_default_timeout(90_000)
    page.route(lambda address: not address.startswith(url), lambda route: route.abort())
    page.goto(url, wait_until="domcontentloaded")
    expect(figure(page, "step")).to_have_text("0")
    return page


def figure(page, name):
    return page.locator(f"[data-figure={name}] b")


def send_markup(page, spec):
    """Puts markup into each action's text fields, and returns how many steps that took."""
    action_cls, steps = spec.environment.action_cls, 0
    schema = action_cls.model_json_schema()["properties"]
    for name, verb in action_cls.verbs.items():
        texts = [f for f in verb.required + verb.optional if schema[f]["anyOf"][0].get("type") == "string"]
        fields = list(verb.required) or texts[-1:]
        if fields and set(fields) <= set(texts):
            page.get_by_role("radio", name=name, exact=True).check()
            expect(page.locator("#form")).to_contain_text(f"{name}: ")
            for field in fields:
                page.get_by_role("textbox", name=f"{field} {schema[field]['description']}").fill(MARKUP)
            page.get_by_role("button", name="Send").click()
            steps += 1
            expect(figure(page, "step")).to_have_text(str(steps))
    return steps


@pytest.mark.slow
@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
def test_two_visitors_play_their_own_episodes(browser, spec):
    with serving(spec.name, "--web") as (_, url):
        assert httpx.get(f"{url}/health", timeout=120).is_success
        player, watcher = visit(browser, url), visit(browser, url)

        steps = send_markup(player, spec)
        expect(player.locator("#status")).to_contain_text(MARKUP)
        assert steps and player.locator("#board img, #status img").count() == 0
        assert player.evaluate("window.injected") is None
        expect(figure(watcher, "step")).to_have_text("0")

        watcher.get_by_role("textbox", name="Seed").fill("3")
        watcher.get_by_role("button", name="Watch the expert").click()
        alone = play(spec, spec.environment.tasks[0], 3, "expert")
        expect(figure(watcher, "score")).to_have_text(f"{alone[-1].score:.2f}")
        expect(watcher.locator("#status")).to_contain_text(next(iter(alone[-1].reward_parts)))

        player.locator("#offers button:visible").first.click()
        expect(figure(player, "step")).to_have_text(str(steps + 1))
        expect(figure(watcher, "step")).to_have_text(str(len(alone) - 1))
        if folder := os.environ.get("SCREENSHOTS"):
            watcher.screenshot(path=Path(folder, f"{spec.name}.png"))
        for page in (player, watcher):
            page.context.close()


def test_a_visitor_chooses_a_level_and_gets_its_verbs(browser):
    def choose(label, option):
        page.get_by_label(label, exact=True).click()
        page.get_by_role("option", name=option, exact=True).click()

    with serving("log_triage", "--web") as (_, url):
        assert httpx.get(f"{url}/health", timeout=120).is_success
        page = visit(browser, url)
        choose("Task", "starter")
        expect(page.get_by_role("radio")).to_have_count(1)
        choose("Level", "3")
        expect(page.get_by_role("radio")).to_have_count(3)
        page.get_by_role("button", name="Watch the expert").click()
        expect(figure(page, "score")).to_have_text("1.00")
        expect(page.locator("#status")).to_contain_text("remedy")
