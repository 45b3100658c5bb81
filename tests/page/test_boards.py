"""Boards agree with the state. These need no browser."""

import re
from itertools import pairwise

import pytest
from starlette.testclient import TestClient

import shipgym
from log_triage.models import QueryResult
from log_triage.outages.page import charts
from shipgym.serving.app import create_app
from shipgym.serving.page.visit import Visit
from shipgym.serving.settings import ServerSettings
from shipgym.viewer.graph import HEIGHT, WIDTH, lay_out
from support import SPECS


def visit(env, task_name, seed, level=None):
    spec = shipgym.load_spec(env)
    return Visit(spec, spec.environment.settings_cls(), task_name, seed, level)


def cards(board, kind):
    return dict(re.findall(rf'data-{kind}="(\w+)">(.*?)</div>', board, re.DOTALL))


@pytest.mark.parametrize(("seed", "policy"), [(7, "random"), (0, "expert"), (0, "random")])
def test_the_sprint_board_marks_and_offers_what_the_state_says(seed, policy):
    played, met = visit("project_manager", "project_hard", seed), set()
    act, world = (
        played.spec.policy(policy, played.draw, played.environment.settings),
        played.environment.world,
    )
    while not (seen := played.seen).done:
        board, wanted = (
            played.board,
            [t for t in seen.tasks if t.status != "done" and t.id not in world.dropped],
        )
        overdue = {task.id for task in wanted if task.deadline < seen.current_day}
        assert {id_ for id_, card in cards(board, "task").items() if ">overdue<" in card} == overdue
        withdrawn = {given.withdraws for given in world.given} - {None}
        assert {id_ for id_, card in cards(board, "instruction").items() if "<s>" in card} == withdrawn
        assigned = cards(board.partition('id="column-in_progress"')[2].partition("</section>")[0], "task")
        assert set(assigned) == {task.id for task in wanted if task.assigned_to and task.status != "blocked"}
        away = {developer.id for developer in seen.developers if not developer.is_available}
        assert not {value for _, action in played.offers for value in action.values()} & (
            away | world.dropped
        )
        met |= {name for name, found in [("withdrawn", withdrawn), ("away", away)] if found}
        played.step(act(seen))
    assert met == {"withdrawn", "away"} and world.dropped


def calls_of(task_name, seed):
    environment = shipgym.make("log_triage")
    seen = environment.reset(seed, task_name=task_name, level=9 if task_name == "outage" else None)
    if task_name != "outage":
        return [s.name for s in seen.services], [
            (s.name, callee) for s in seen.services for callee in s.calls
        ]
    estate = environment.world.simulation.estate
    return estate.names, [(estate.names[caller], estate.names[callee]) for caller, callee in estate.edges]


@pytest.mark.parametrize(
    ("task_name", "seeds"), [("single_crash", 30), ("silent_degradation", 100), ("outage", 3)]
)
def test_no_edge_passes_behind_a_box_and_no_boxes_overlap(task_name, seeds):
    for names, calls in (calls_of(task_name, seed) for seed in range(seeds)):
        layout = lay_out(tuple(names), tuple(calls))
        columns = sorted({x for x, _ in layout.places.values()})
        assert all(right - left > WIDTH for left, right in pairwise(columns)) and set(layout.routes) == set(
            calls
        )
        for (x, y), (next_x, next_y) in pairwise(sorted(layout.places.values())):
            assert x < next_x or next_y - y >= HEIGHT
        for (caller, callee), route in layout.routes.items():
            assert (route[0], route[-1]) == (layout.places[caller], layout.places[callee])
            assert [x for x, _ in route] == [x for x in columns if route[0][0] <= x <= route[-1][0]]
            for x, y in route[1:-1]:
                assert all(
                    abs(y - middle) > HEIGHT / 2 for left, middle in layout.places.values() if left == x
                )


@pytest.mark.parametrize(
    ("columns", "rows", "drawn"),
    [
        ("minute a", [[0, 1], [5, None], [10, 3]], 1),
        ("minute a", [], 0),
        ("minute a", [[0, 1], [None, 2], [5, 3], [10, 4]], 0),
        ("minute a", [["x", 1], ["y", 2], ["z", 3]], 0),
        ("minute a", [[0, 1], [0, 2], [5, 3], [10, 4]], 0),
        ("zone minute a b", [[zone, minute, minute, -minute] for zone in "xy" for minute in (0, 5, 10)], 2),
    ],
)
def test_a_result_is_charted_only_where_it_has_one_value_a_minute(columns, rows, drawn):
    assert len(charts(QueryResult(title="", columns=columns.split(), rows=rows, cut=False))) == drawn


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
def test_every_task_has_a_control_for_each_verb_at_each_level(spec):
    client = TestClient(create_app(spec, server=ServerSettings(web=True)))
    for name, task in spec.environment().playable.items():
        for level in task.rungs[:4]:
            board = client.post("/web/screen", json={"task_name": name, "seed": "1", "level": level}).json()[
                "board"
            ]
            assert all(f'{{"action_type": "{verb}"}}' in board for verb in task.action_at(level).verbs)
            opened = set(re.findall(r'data-open="([^"]+)"', board))
            assert opened <= set(re.findall(r'<dialog id="([^"]+)"', board))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"seed": "-1"}, "whole number"),
        ({"task_name": "other"}, "Unknown task"),
        ({"options": {"view": "text"}}, "sets view itself"),
        ({"options": {"split": "all"}}, "split"),
        ({"edition": "version 1.0.0"}, "this server has version 1.1.0"),
        ({"actions": [{"action_type": "escalate"}]}, "value"),
        ({"actions": [{"action_type": "ignore"}] * 2}, "has ended"),
        ({"watched": 99}, "has ended"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    client = TestClient(create_app(shipgym.load_spec("log_triage"), server=ServerSettings(web=True)))
    answer = client.post("/web/screen", json={"task_name": "single_crash"} | link)
    assert answer.status_code == 422 and cause in answer.json()["detail"]


def test_an_environment_that_overrides_openenvs_hook_keeps_its_board():
    class Own(shipgym.load_spec("log_triage").environment):
        def render_web(self, observation):
            return f"<p>{observation['task_name']}</p>"

    played = visit("log_triage", "single_crash", 0)
    played.environment = Own()
    assert played.board == "<p>single_crash</p>"


@pytest.mark.slow
def test_the_released_gradio_form_still_builds():
    from shipgym.serving.page.layout import build_page

    spec = shipgym.load_spec("log_triage")
    [start] = {
        fn.fn
        for fn in build_page(spec, spec.environment.settings_cls(), ServerSettings()).fns.values()
        if fn.name == "_start"
    }
    assert "INC-" in start("single_crash", None, "0")[2]
