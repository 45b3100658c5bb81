"""A plain Gradio form, for programs that mount `build_page` themselves. `/web` does not use it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import gradio as gr
from markupsafe import escape
from pydantic import ValidationError

from shipgym.core.registry import EnvironmentSpec
from shipgym.core.settings import Settings
from shipgym.errors import ShipgymError, UsageError, explain
from shipgym.serving.page.visit import Visit
from shipgym.serving.settings import ServerSettings

MAX_OFFERS = 14
EXPERT_PAUSE_SECONDS = 0.7
VISITORS_AT_ONCE = 16


def build_page(spec: EnvironmentSpec, settings: Settings, server: ServerSettings) -> gr.Blocks:
    blocks = gr.Blocks(title=f"Shipgym: {spec.name}", analytics_enabled=False, fill_width=True)
    with blocks:
        page = _Page(spec, settings, server.idle_timeout)
        page.connect(blocks.load)
    blocks.state_session_capacity = server.max_sessions
    blocks.queue(default_concurrency_limit=VISITORS_AT_ONCE)
    return blocks


class _Page:
    def __init__(self, spec: EnvironmentSpec, settings: Settings, idle_timeout: float) -> None:
        self.spec, self.settings = spec, settings
        environment, described = spec.environment, spec.environment.wire_action().model_fields
        self.tasks = environment(settings).playable
        # Gradio keeps a State for each browser tab, which is what gives each visitor their own episode.
        self.visit = gr.State(None, time_to_live=idle_timeout)
        gr.Markdown(f"## {spec.name.replace('_', ' ').capitalize()}\n{environment.description}")
        with gr.Row(equal_height=True):
            tasks = list(self.tasks)
            self.task = gr.Dropdown(tasks, value=tasks[0], label="Task")
            self.level = gr.Dropdown(label="Level", **self._levels_of(tasks[0]))
            self.seed = gr.Textbox("0", label="Seed", placeholder="blank for any", max_lines=1)
            self.new = gr.Button("New episode", variant="primary")
            self.watch = gr.Button("Watch the expert")
        self.status = gr.HTML(elem_id="status")
        with gr.Row(elem_id="offers"):
            self.offers = [gr.Button(visible=False, size="sm", min_width=0) for _ in range(MAX_OFFERS)]
        self.board = gr.HTML(elem_id="board")
        with gr.Accordion("Any action", elem_id="form"):
            verbs = [pair for task in self.tasks.values() for pair in task.action_cls.verbs.items()]
            self.verb = gr.Radio(list(dict(verbs)), value=verbs[0][0], label="action_type")
            names = dict.fromkeys(name for _, verb in verbs for name in verb.required + verb.optional)
            with gr.Row():
                self.fields = {
                    name: gr.Textbox(label=name, info=described[name].description, max_lines=20)
                    for name in names
                }
            self.send = gr.Button("Send")
        with gr.Accordion("The rules, and what a model reads", open=False):
            self.transcript = gr.Textbox(show_label=False, lines=20, max_lines=20, autoscroll=False)

    def connect(self, on_load: Callable[..., Any]) -> None:
        quiet: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}
        screen = [self.visit, self.status, self.board, self.transcript, *self.offers]
        choice, fields = [self.task, self.level, self.seed], list(self.fields.values())
        watching = self.watch.click(self._watch, choice, screen, **quiet)
        interrupts = {**quiet, "cancels": [watching]}
        on_load(self._start, choice, screen, **quiet)
        self.new.click(self._start, choice, screen, **interrupts)
        self.task.input(self._start_task, [self.task, self.seed], [self.level, *screen], **interrupts)
        self.level.input(self._start, choice, screen, **interrupts)
        for index, button in enumerate(self.offers):
            button.click(partial(self._take_offer, index), [self.visit], screen, **interrupts)
        self.send.click(self._send, [self.visit, self.verb, *fields], screen, **interrupts)
        for event in (on_load, self.verb.input, self.task.input, self.level.change):
            event(self._show_form, [self.task, self.level, self.verb], [self.verb, *fields], **quiet)

    def _levels_of(self, task_name: str) -> dict[str, Any]:
        task = self.tasks[task_name]
        return {
            "choices": list(range(len(task.levels))),
            "value": task.level_for(None),
            "visible": bool(task.levels),
        }

    def _start_task(self, task_name: str, seed: str) -> list[Any]:
        return [gr.update(**self._levels_of(task_name)), *self._start(task_name, None, seed)]

    def _start(self, task_name: str, level: int | None, seed: str) -> list[Any]:
        with _as_notice():
            if seed.strip() and not (seed.strip().isdecimal() and len(seed) < 20):
                raise UsageError("The seed must be a whole number, or blank.")
            number = int(seed) if seed.strip() else None
            return _screen(Visit(self.spec, self.settings, task_name, number, level))

    def _watch(self, task_name: str, level: int | None, seed: str) -> Iterator[list[Any]]:
        screen = self._start(task_name, level, seed)
        yield screen
        with _as_notice():
            for _ in screen[0].expert_steps():
                time.sleep(EXPERT_PAUSE_SECONDS)
                yield _screen(screen[0])

    def _take_offer(self, index: int, visit: Visit | None) -> list[Any]:
        offers = visit.offers if visit else []
        return _step(visit, offers[index][1]) if index < len(offers) else _step(None, {})

    def _send(self, visit: Visit | None, action_type: str, *values: str) -> list[Any]:
        verb = visit and visit.environment.task.action_at(visit.seen.level).verbs.get(action_type)
        written = dict(zip(self.fields, values, strict=True))
        given = (
            {name: written[name] for name in verb.required + verb.optional if written[name]} if verb else {}
        )
        return _step(visit, {"action_type": action_type, **given})

    def _show_form(self, task_name: str, level: int | None, action_type: str) -> list[Any]:
        task = self.tasks[task_name]
        # The level may still be that of the task chosen before.
        verbs = task.action_at(level if level in task.rungs else task.level_for(None)).verbs
        action_type = action_type if action_type in verbs else next(iter(verbs))
        verb = verbs[action_type]
        shown = [gr.update(visible=name in verb.required + verb.optional) for name in self.fields]
        about = f"{action_type}: {verb.description}"
        return [gr.update(choices=list(verbs), value=action_type, info=about), *shown]


def _step(visit: Visit | None, action: dict[str, Any]) -> list[Any]:
    with _as_notice():
        if visit is None or visit.seen.done:
            raise UsageError("This episode has ended or expired. Start a new one.")
        visit.step(action)
        return _screen(visit)


def _screen(visit: Visit) -> list[Any]:
    labels = [label for label, _ in visit.offers]
    buttons = [
        gr.update(value=labels[index], visible=True) if index < len(labels) else gr.update(visible=False)
        for index in range(MAX_OFFERS)
    ]
    return [visit, visit.status, visit.board, "\n\n".join(visit.transcript), *buttons]


@contextmanager
def _as_notice() -> Iterator[None]:
    """Gradio shows a notice as HTML, so its text is escaped."""
    try:
        yield
    except (ShipgymError, ValidationError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else str(error)
        raise gr.Error(str(escape(cause)), print_exception=False) from None
