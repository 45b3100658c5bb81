import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from code_review.tools.docs_search import LONGEST_TEXT, search_docs


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("round", "round"),
        ("`round()`", "round"),
        ("dict.get", "dict.get"),
        ("pow", "pow"),
        ("Counter.most_common", "collections.Counter.most_common"),
        ("timedelta", "datetime.timedelta"),
        ("what does str.split() return?", "str.split"),
        ("unused-variable", "unused-variable"),
        ("w0612", "unused-variable"),
    ],
)
def test_an_exact_name_ranks_first(query, title):
    assert search_docs(query)[0].title == title


@pytest.mark.parametrize(
    ("query", "title"),
    [("sorting lists in place", "list.sort"), ("mutable default argument", "dangerous-default-value")],
)
def test_plain_words_find_an_entry(query, title):
    assert title in [entry.title for entry in search_docs(query)]


def test_the_text_is_the_installed_docstring():
    assert " ".join(dict.get.__doc__.split()) in search_docs("dict.get")[0].text


def test_results_are_distinct_short_and_no_more_than_asked():
    entries = search_docs("json.dumps", most=10)
    assert len({entry.title for entry in entries}) == 10
    assert entries[0].text.endswith("...")
    assert all(len(entry.text) <= LONGEST_TEXT for entry in entries)
    assert search_docs("json", most=-1) == []


@pytest.mark.parametrize("query", ["", "  ", '"*', "zzzqqq"])
def test_nothing_matches_nothing(query):
    assert search_docs(query) == []


def test_search_syntax_is_plain_text():
    assert search_docs('title:heap NOT "push* (NEAR') == search_docs("title heap not push near") != []


@given(st.text())
@example("a\0b \ud800 '; DROP TABLE docs; --")
@example("word " * 50_000)
def test_any_text_may_follow_a_name(text):
    assert search_docs(f"dict.get {text}")[0].title == "dict.get"


def test_threads_get_what_one_caller_gets():
    queries = ["round half", "split lines", "heap", "unused import"] * 32
    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(search_docs, queries)) == list(map(search_docs, queries))


def test_the_caller_does_not_import_pylint():
    script = (
        "import sys; from code_review.tools.docs_search import search_docs\n"
        "print(search_docs('E0602')[0].title, 'pylint' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "undefined-variable False\n"
