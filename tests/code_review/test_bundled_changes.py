"""The bundled index, as far as it can be judged without its packages. `make test-corpus` plays a sample."""

import re
from collections import defaultdict

import pytest

from code_review.changes.index import BUNDLED, load_index
from code_review.repositories.levels import LEVELS
from code_review.repositories.task import EscapedBug, PullRequest

INDEX = load_index(BUNDLED, BUNDLED / "no trees")
DIGESTS = {"1.0.0": "baf023505ded974b"}
PERMISSIVE = {"MIT", "BSD-3-Clause", "Apache-2.0", "Unlicense"}


def test_the_index_changes_only_with_the_versions_of_its_tasks():
    assert DIGESTS[PullRequest.version] == DIGESTS[EscapedBug.version] == INDEX.digest


def test_each_package_is_permissive_and_in_one_split():
    splits = defaultdict(set)
    for material in INDEX.materials:
        splits[material.package].add(material.change.split)
    for package, found in splits.items():
        assert len(found) == 1 and set(re.split(" AND | OR ", package.licence)) <= PERMISSIVE


def test_it_spells_out_only_our_own_words_and_numbers():
    proven = [one for m in INDEX.materials for one in (*m.change.mistakes, *m.change.escaped)]
    texts = {part for one in proven for edit in one.edits for part in edit.parts if isinstance(part, str)}
    assert texts and all(re.fullmatch(r"\w*|\W{1,2}|not |not in|is not", text) for text in texts)


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_every_level_has_mistakes_that_fit_it(split):
    changes = [material.change for material in INDEX.materials if material.change.split == split]
    assert any(change.escaped for change in changes)
    for level in LEVELS:
        assert any(not any(level.misfit(change, one)) for change in changes for one in change.mistakes)
