"""Ranked search over the standard library's docstrings and pylint's message help."""

import json
import re
import sqlite3
import subprocess
import textwrap
import threading
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from code_review.sandbox.clean_python import start_python
from shipgym.errors import EnvironmentFault

# `site` adds builtins that have documentation, such as `help`.
PRINT_SOURCES = "import site; site.main(); from code_review.tools.docs_sources import main; main()"
LONGEST_TEXT = 400
LONGEST_QUERY = 500
MOST_WORDS = 24
PATIENCE_SECONDS = 120.0

WORD = re.compile(r"[^\W_]+")
NAME = re.compile(r"\w+(?:[.-]\w+)*")
# What is a name even within a sentence: `dict.get`, `unused-variable`, `lru_cache`, `W0612`.
UNLIKE_A_WORD = re.compile(r"[._-]|[A-Za-z]\d")

# A word in the title counts five times as much as one in the text.
RANKED = "SELECT rowid FROM docs WHERE docs MATCH ? ORDER BY bm25(docs, 5.0, 1.0), rowid LIMIT ?"


@dataclass(frozen=True)
class Entry:
    title: str
    text: str


class _Index:
    def __init__(self, documents: list[list[str]]) -> None:
        self._documents = documents
        self._rows_by_name: dict[str, list[int]] = defaultdict(list)
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.execute("CREATE VIRTUAL TABLE docs USING fts5(title, text, tokenize=porter)")
        for row, (title, text, alias) in enumerate(documents):
            self._database.execute(
                "INSERT INTO docs(rowid, title, text) VALUES (?, ?, ?)", (row, title, text)
            )
            # `collections.Counter.update` also answers to `Counter.update` and to `update`.
            parts = title.lower().split(".")
            for name in (alias.lower(), *(".".join(parts[start:]) for start in range(len(parts)))):
                self._rows_by_name[name].append(row)

    def search(self, query: str, most: int) -> list[Entry]:
        names = NAME.findall(query)
        if len(names) > 1:
            names = [name for name in names if UNLIKE_A_WORD.search(name)]
        rows = [row for name in names for row in self._named(name)] + self._ranked(query, most)
        return [self._entry(row) for row in list(dict.fromkeys(rows))[:most]]

    def _named(self, name: str) -> list[int]:
        def distance(row: int) -> tuple[bool, int]:
            title = self._documents[row][0]
            return not title.endswith(name), title.count(".")

        return sorted(self._rows_by_name.get(name.lower(), []), key=distance)

    def _ranked(self, query: str, most: int) -> list[int]:
        # Letters and digits in quotes are plain text to FTS5, even if they spell NOT or NEAR.
        expression = " OR ".join(f'"{word}"' for word in WORD.findall(query)[:MOST_WORDS])
        if not expression:
            return []
        return [row for (row,) in self._database.execute(RANKED, (expression, most))]

    def _entry(self, row: int) -> Entry:
        title, text, _ = self._documents[row]
        return Entry(title, textwrap.shorten(text, LONGEST_TEXT, placeholder=" ..."))


@cache
def _index() -> _Index:
    try:
        with start_python(PRINT_SOURCES, stdout=subprocess.PIPE) as process:
            try:
                documents = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
            finally:
                process.kill()
    except (OSError, subprocess.TimeoutExpired, json.JSONDecodeError) as error:
        raise EnvironmentFault("The documentation could not be loaded. Try again.") from error
    return _Index(documents)


_lock = threading.Lock()


def search_docs(query: str, most: int = 3) -> list[Entry]:
    """The best entries first: those that the query names, then the rest by BM25."""
    with _lock:
        return _index().search(query[:LONGEST_QUERY], max(most, 0))
