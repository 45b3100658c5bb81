"""A stranger's SQL can only read, within limits, and changes nothing."""

import json
from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from log_triage.outages.actions import MOST_CHARACTERS, MOST_ROWS
from log_triage.outages.levels import LEVELS
from log_triage.outages.telemetry.store import tables
from shipgym import make
from support import exchange, socket_to

OPTIONS = {"task_name": "outage", "seed": 1, "level": 2}
ENDLESS = "WITH RECURSIVE r(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM r) SELECT count(*) FROM r"
HUGE_SORT = "SELECT a.*, b.* FROM metrics a, metrics b ORDER BY a.rps * b.rps"
DOUBLING = "WITH a0 AS (SELECT minute AS x FROM calls), {} SELECT x FROM a39".format(
    ", ".join(f"a{n + 1} AS NOT MATERIALIZED (SELECT x + x AS x FROM a{n})" for n in range(39))
)
COUNTS = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in tables())


def query(sql):
    return {"action_type": "query", "sql": sql}


@pytest.fixture
def environment():
    environment = make("log_triage")
    environment.reset(**OPTIONS)
    return environment


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DELETE FROM logs", "Only one SELECT"),
        ("WITH x AS (SELECT 1) UPDATE services SET retries = 5", "Only one SELECT"),
        ("DROP TABLE calls", "Only one SELECT"),
        ("CREATE TEMP TABLE t (a)", "Only one SELECT"),
        ("SELECT '--'; DELETE FROM logs", "Only one SELECT"),
        ("SELECT 1; SELECT 2", "Only one SELECT"),
        ("ATTACH '{folder}/other.db' AS other", "Only one SELECT"),
        ("VACUUM INTO '{folder}/copy.db'", "Only one SELECT"),
        ("PRAGMA hard_heap_limit = 1", "Only one SELECT"),
        ("SELECT * FROM pragma_database_list", "Only one SELECT"),
        ("-- nothing", "Only one SELECT"),
        ("SELECT readfile('{folder}')", "no such function"),
        ("SELECT load_extension('{folder}/code')", "load_extension() is not allowed"),
        ("SELECT random()", "random() is not allowed"),
        ("SELECT current_timestamp", "is not allowed"),
        (ENDLESS, "ran too long"),
        ("SELECT count(*) FROM metrics a, metrics b, metrics c", "ran too long"),
        (HUGE_SORT, "more than 32 MB"),
        (DOUBLING, "more than 32 MB"),
        ("WITH RECURSIVE r(x) AS (SELECT 'a' UNION ALL SELECT x || x FROM r) SELECT x FROM r", "too big"),
        ("SELECT 1\0; DELETE FROM logs", "null character"),
        ("SELECT nothing_like_it FROM logs", "no such column"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_refusal_names_its_cause_and_leaves_all_as_it_was(environment, tmp_path, sql, cause):
    before = environment.step(query(COUNTS)).results
    assert cause in environment.step(query(sql.format(folder=tmp_path))).invalid_action_error
    environment.reset(**OPTIONS)
    environment.step(query(sql.format(folder=tmp_path)))
    assert environment.step(query(COUNTS)).results == before
    assert not list(tmp_path.iterdir())


def test_odd_values_and_names_stay_on_their_lines(environment):
    seen = environment.step(query("""SELECT x'ff', 1e999, NULL, 'a\nb', 2.0, 1 / 3.0 AS "c\nd"; -- done"""))
    assert seen.results[0].rows == [["ff", "inf", None, "a b", 2, 0.3333]]
    assert seen.text.splitlines()[1] == "ff|inf||a b|2|0.3333"


def test_a_long_result_is_cut_and_says_so(environment):
    narrow = environment.step(query("SELECT minute FROM metrics"))
    wide = environment.step(query("SELECT *, * FROM metrics"))
    assert len(narrow.results[0].rows) == MOST_ROWS > len(wide.results[0].rows)
    assert len(wide.text) < MOST_CHARACTERS + 100
    assert all(seen.results[0].cut and "(cut" in seen.text for seen in (narrow, wide))


def test_the_future_cannot_be_read(environment):
    latest = query("SELECT max(minute) FROM traffic")
    assert environment.step(latest).results[0].rows == [[-5]]
    environment.step({"action_type": "wait", "number": 12})
    assert environment.step(latest).results[0].rows == [[5]]


LOOKS = [
    {"action_type": "overview"},
    {"action_type": "list_changes"},
    query("DELETE FROM logs"),
    *(query(f"SELECT * FROM {table}") for table in tables()),
]
EVERYTHING = query(
    "SELECT (SELECT total(client_ms) FROM spans), (SELECT total(length(message) * replica) FROM logs), "
    "(SELECT total(rps) FROM metrics), (SELECT total(latency_ms) FROM calls), "
    "(SELECT total(retries) FROM services)"
)


@settings(max_examples=10)
@given(st.integers(0, 20), st.lists(st.sampled_from(LOOKS), min_size=1, max_size=6), st.integers(0, 6))
def test_a_query_changes_nothing_but_the_time(seed, looks, remedy_at):
    def played(actions):
        environment = make("log_triage")
        environment.reset(**OPTIONS | {"seed": seed})
        remedy = {"action_type": "drain", "target": "zone-a"}
        for action in [*actions[:remedy_at], remedy, *actions[remedy_at:]]:
            environment.step(action)
        return environment.step(EVERYTHING), environment.step({"action_type": "resolve"}).debrief

    (looked, one), (waited, other) = (
        played(looks),
        played([{"action_type": "wait", "number": LEVELS[2].look_minutes}] * len(looks)),
    )
    assert looked.results and (looked.text, one) == (waited.text, other)


def test_endless_and_greedy_queries_harm_no_other_session(environment, server_url):
    honest = query("SELECT service, median(latency_ms) FROM metrics GROUP BY service ORDER BY 2")
    with ExitStack() as stack:
        bystander, *hogs = (stack.enter_context(socket_to(server_url("log_triage"))) for _ in range(13))
        for socket in (bystander, *hogs):
            exchange(socket, {"type": "reset", "data": OPTIONS})
        for hog, sql in zip(hogs, [ENDLESS, HUGE_SORT] * 6, strict=True):
            hog.send(json.dumps({"type": "step", "data": query(sql)}))
        for _ in range(3):
            answer = exchange(bystander, {"type": "step", "data": honest})["data"]["observation"]
            assert answer["text"] == environment.step(honest).text
        with pytest.raises(TimeoutError):
            [hog.recv(0) for hog in hogs]
        assert "more than 32 MB" in hogs[-1].recv(120)
