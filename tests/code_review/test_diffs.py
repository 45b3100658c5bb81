"""What is read from the difference between two trees."""

from code_review.repositories import diffs

OLD = b"1.0\n---\n\n* Read dates\n  in any order.\n"


def test_release_notes_keep_a_line_that_an_older_entry_also_has():
    new = b"1.1\n---\n\n* Read times\n  in any order.\n\n" + OLD
    notes = diffs.release_notes({"CHANGES.rst": OLD}, {"CHANGES.rst": new})
    assert notes == ["1.1", "* Read times", "  in any order."]


def test_release_notes_come_from_the_topmost_log_that_gained_any():
    before = {"CHANGES.rst": OLD}
    assert diffs.release_notes(before, before | {"docs/news.md": b"Faster.\n"}) == ["Faster."]
    assert diffs.release_notes(before, before | {"README.md": b"Faster.\n"}) == []


def test_a_line_that_is_cut_says_so():
    whole, cut = diffs.lines_of(b"a" * 1000 + b"\n" + b"b" * 1001)
    assert whole == "a" * 1000 and cut == "b" * 1000 + " [The rest is cut.]"
