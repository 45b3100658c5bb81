import time

import pytest
import requests

from support import serving

SKIP = {"action": {"action_type": "skip"}}


@pytest.fixture
def base(server_url):
    return server_url("project_manager") + "/project"


def test_an_existing_client_plays_a_project_in_60_steps(base):
    with requests.Session() as client:
        first = client.post(f"{base}/reset", json={"seed": 1}).json()
        assert (first["task_id"], first["current_day"], first["done"]) == ("project_easy", 1, False)
        steps = [client.post(f"{base}/step", json=SKIP).json() for _ in range(61)]
        state, health = client.get(f"{base}/state").json(), client.get(f"{base}/health").json()
    assert [step["done"] for step in steps] == [False] * 59 + [True] * 2
    assert set(steps[0]["info"]) == {"current_sprint", "tech_debt_count", "instruction_following_score"}
    assert steps[60]["reward"] == 0 and steps[60]["observation"]["tasks"] == steps[59]["observation"]["tasks"]
    assert (state["step_count"], len(state["sprint_rewards"]), len(state["released_instructions"])) == (
        60,
        6,
        12,
    )
    assert health["episode"]["id"] == state["episode_id"] == first["info"]["episode_id"]
    assert (health["status"], health["round"], len(health["valid_scenarios"])) == ("ok", 2, 6)


@pytest.mark.parametrize(
    "action, refused",
    [
        ({"action_type": "dance"}, True),
        ({"action_type": "assign"}, True),
        ({"action_type": "skip", "x": 1}, False),
    ],
)
def test_a_malformed_action_costs_the_day(base, action, refused):
    with requests.Session() as client:
        client.post(f"{base}/reset")
        seen = client.post(f"{base}/step", json={"action": action}).json()["observation"]
    assert (seen["current_day"], seen["error"] is not None) == (2, refused)


def test_cookies_ids_and_the_default_each_select_their_own_episode(base):
    with requests.Session() as one, requests.Session() as two:
        for client in (one, two):
            client.post(f"{base}/reset", json={"seed": 1})
        requests.post(f"{base}/reset", json={"episode_id": "mine; é"})
        requests.post(f"{base}/reset")
        for client, steps, extra in (
            (one, 1, {}),
            (two, 2, {}),
            (one, 3, {"episode_id": "mine; é"}),
            (requests, 4, {}),
        ):
            for _ in range(steps):
                client.post(f"{base}/step", json=SKIP | extra)
        asked = [(one, {}), (two, {}), (requests, {"episode_id": "mine; é"}), (requests, {})]
        counts = [client.get(f"{base}/state", params=params).json()["step_count"] for client, params in asked]
    assert counts == [1, 2, 3, 4]


def test_a_cookie_client_takes_neither_the_default_nor_a_namesake(base):
    requests.post(f"{base}/reset", json={"task_name": "easy_sprint"})
    with requests.Session() as one, requests.Session() as two:
        for client, task_name in ((one, "medium_sprint"), (two, "hard_sprint")):
            client.post(f"{base}/reset", json={"task_name": task_name, "episode_id": "same"})
        played = [client.post(f"{base}/step", json=SKIP).json() for client in (one, two, requests)]
    assert [step["observation"]["task_id"] for step in played] == [
        "medium_sprint",
        "hard_sprint",
        "easy_sprint",
    ]


def test_unknown_tasks_and_episodes_are_errors(base):
    assert requests.post(f"{base}/reset", json={"task_name": "nope"}).status_code == 422
    assert requests.post(f"{base}/step", json=SKIP | {"episode_id": "nope"}).status_code == 404
    assert requests.post(f"{base}/step", json=SKIP, cookies={"shipgym_project": "stale"}).status_code == 409


def test_the_task_list_gives_the_sizes(base):
    hard = requests.get(f"{base}/tasks").json()["tasks"][-1]
    assert (hard["id"], hard["total_days"], hard["num_tasks"], hard["num_instructions"]) == (
        "project_hard",
        60,
        37,
        25,
    )


def test_stored_episodes_are_bounded_and_expire():
    with serving("project_manager", "--max-sessions", 1, "--idle-timeout", 2) as (_, url):
        base, player = f"{url}/project", requests.Session()
        for _ in range(3):
            assert player.post(f"{base}/reset").ok and player.post(f"{base}/step", json=SKIP).ok
        assert requests.post(f"{base}/reset").status_code == 503
        assert player.post(f"{base}/step", json=SKIP).ok
        time.sleep(2.2)
        assert player.post(f"{base}/step", json=SKIP).status_code == 409
        assert requests.post(f"{base}/reset").ok
