"""Whatever they are given, our parsers answer or raise the error that names the cause."""

import json
from contextlib import suppress

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from code_review.modules.evidence import is_plain_use, lines_named
from project_manager.backlogs import load_scenarios
from shipgym.errors import UsageError
from shipgym.serving.messages import read_object
from support import ROOT

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)
SCENARIOS = (ROOT / "examples" / "scenarios.yaml").read_text("utf-8")


@settings(max_examples=200)
@given(JSON, st.integers(1, 200))
def test_an_accepted_message_can_be_sent_back(value, length):
    with suppress(UsageError):
        message = read_object(json.dumps({"data": value})[:length])
        assert json.loads(json.dumps(message, allow_nan=False, ensure_ascii=False).encode()) == {
            "data": value
        }


@settings(max_examples=100)
@given(data=st.data())
def test_a_damaged_scenario_loads_or_names_its_file(tmp_path_factory, data):
    document = holder = yaml.safe_load(SCENARIOS)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not isinstance(holder[key], dict | list) or data.draw(st.integers(0, 5)) == 5:
            break
        holder = holder[key]
    holder[key] = data.draw(JSON)
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(document))
    try:
        assert load_scenarios(path)
    except UsageError as error:
        assert str(error).startswith(f"{path}: ")


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*"f().=_x1 \n[]\0'-,", "line ", "eval", "__class__", "9" * 30])).map("".join)
)
def test_claims_in_a_comment_are_read_safely(text):
    assert all(line <= 40 for line in lines_named(text, 40))
    assert not is_plain_use(text, "def f(x): pass") or "._" not in text or "'" in text
