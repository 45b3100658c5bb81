import pytest
from pydantic import ValidationError

from shipgym import make
from shipgym.errors import EnvironmentFault, UsageError
from toy import Crashes, Say, Toy, add


def tasks_played(wins, **options):
    environment, played = Toy(), []
    for win in wins:
        seen = environment.reset(auto_difficulty=True, **options)
        played.append(seen.task_name)
        environment.step(add(seen) if win else Say(number=0))
    return played


def test_five_good_scores_move_up_and_clear_the_window():
    assert tasks_played([1] * 17) == ["low"] * 5 + ["middle"] * 5 + ["high"] * 7


def test_five_bad_scores_move_down_from_the_named_task():
    assert tasks_played([0] * 12, task_name="middle") == ["middle"] * 5 + ["low"] * 7


def test_middling_scores_stay_unless_the_threshold_is_lower():
    assert tasks_played([1, 0, 1, 0, 1, 0], task_name="middle")[-1] == "middle"
    assert tasks_played([1, 0, 1, 0, 1, 0], task_name="middle", success_threshold=0.5)[-1] == "high"


def test_a_crash_is_logged_and_its_text_is_kept_from_the_agent(caplog):
    environment = Crashes()
    answer = str(add(environment.reset(0)).number)
    with pytest.raises(EnvironmentFault) as caught:
        environment.step(Say(number=1))
    assert answer in caplog.text and answer not in str(caught.value)
    with pytest.raises(UsageError, match="call reset"):
        environment.step(Say(number=1))


@pytest.mark.parametrize(
    "written, read",
    [
        ({"action_type": " SAY ", "number": "3"}, {"number": 3}),
        ({"number": 1, "words": "null", "code": "NULL"}, {"number": 1}),
        ({"number": 1, "words": "a, b c"}, {"number": 1, "words": ["a", "b c"]}),
        ({"number": 1, "words": '["a", "b"]'}, {"number": 1, "words": ["a", "b"]}),
        ({"number": 1, "words": [1], "code": "None"}, {"number": 1, "words": ["1"], "code": "None"}),
        ({"number": 1, "code": "", "metadata": None}, {"number": 1, "code": ""}),
    ],
)
def test_actions_are_read_as_models_write_them(written, read):
    assert Say(**written).model_dump(exclude_defaults=True) == read


@pytest.mark.parametrize("written", [{"number": "three"}, {"number": "None"}, {"number": 1, "colour": None}])
def test_what_is_ambiguous_is_rejected(written):
    with pytest.raises(ValidationError):
        Say(**written)


def test_task_listings_are_bounded():
    environment = Toy()
    assert len(environment.list_tasks("train")) == 1000
    assert [task["index"] for task in environment.get_task_range("test", 898, 5000)] == [898, 899]
    with pytest.raises(UsageError, match="at most 1000"):
        environment.get_task_range("train", 0, 5000)


def test_a_review_comes_to_hard_last():
    environment, played = make("code_review"), []
    environment.score = lambda world: 1.0
    for _ in range(21):
        played.append(environment.reset(task_name="easy", auto_difficulty=True).task_name)
        environment.step({"action_type": "done"})
    assert played[::5] == ["easy", "medium", "harder", "hardest", "hard"]
