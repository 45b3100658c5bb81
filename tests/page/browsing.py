"""What a person does on the page."""

import json

from playwright.sync_api import expect

import shipgym
from shipgym.core.seeding import Draw

MARKUP = '</textarea></script>"\'><img src=x onerror="window.injected = 1">'


def actions_of(policy, env, task_name, seed, level=None):
    environment, actions = shipgym.make(env), []
    act = shipgym.load_spec(env).policy(policy, Draw(task_name, seed, level=level), environment.settings)
    seen = environment.reset(seed, task_name=task_name, level=level)
    while not seen.done:
        action = act(seen)
        actions.append(action if isinstance(action, dict) else action.model_dump(exclude_defaults=True))
        seen = environment.step(action)
    return actions


class Tab:
    def __init__(self, page):
        self.page, self.feed, self.dialog = page, page.locator("#feed"), page.locator("dialog[open]")

    def settle(self):
        self.page.wait_for_selector("#board[aria-busy=false]", state="attached")
        return self

    def button(self, name):
        within = self.dialog if self.dialog.count() else self.page
        return within.get_by_role("button", name=name, exact=True).first

    def click(self, *names):
        for name in names:
            self.press(self.button(name))
        return self

    def press(self, control):
        """By keyboard, since a script's clicks come too fast to be told from a double click."""
        control.press("Enter")
        self.settle()

    def choose(self, task_name, seed, level=None):
        self.settle().page.select_option("[name=task_name]", task_name)
        if level is not None:
            self.page.select_option("[name=level]", str(level))
        self.page.get_by_label("Seed").fill(str(seed))
        return self

    def begin(self, task_name, seed, level=None):
        return self.choose(task_name, seed, level).click("New episode")

    def send(self, action_type, **fields):
        """Through the verb's own form."""
        if not self.page.locator(f"#verb-{action_type}").count():
            return self.click(action_type)
        self.click(f"{action_type}…")
        for name, value in fields.items():
            if not (field := self.dialog.locator(f"[name={name}]")).count():
                continue
            if field.evaluate("field => field.options"):
                field.select_option(value)
            else:
                written = {"json": json.dumps, "list": ", ".join}.get(field.get_attribute("data-kind"), str)
                field.fill(written(value))
        return self.click("Send")

    def has_played(self, steps):
        expect(self.page.locator("[data-figure=step] b")).to_have_text(str(steps))

    @property
    def score(self):
        return float(self.page.locator("[data-figure=score]").get_attribute("data-value"))

    def is_plain_text(self):
        return self.page.locator("img").count() == 0 and self.page.evaluate("window.injected") is None

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
