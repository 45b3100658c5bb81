from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from log_triage.incidents.dashboard import Dashboard
from log_triage.incidents.data import faults
from log_triage.incidents.generator import LEVELS, generate
from log_triage.incidents.policies.expert import diagnose
from log_triage.spec import SPEC
from shipgym.core.seeding import Draw
from support import play

HARDER = ["cascading_failure", "silent_degradation"]


def incidents(task_name, count=60):
    """Each real incident's environment, first observation and cause."""
    for seed in range(count):
        environment = SPEC.environment()
        seen = environment.reset(seed, task_name=task_name)
        if cause := environment.world.incident.cause:
            yield environment, seen, cause


def do(environment, action_type, value=None):
    return environment.step({"action_type": action_type, "value": value})


def test_sizes_faults_severities_and_false_alarms_all_vary():
    drawn = {task: [generate(Draw(task, seed)) for seed in range(400)] for task in LEVELS}
    everything = [incident for group in drawn.values() for incident in group]
    assert {len(incident.graph) for incident in everything} == set(range(7, 31))
    assert (
        len({incident.cause.fault.name for incident in everything if incident.cause}) == len(faults()) >= 12
    )
    for group in drawn.values():
        severities = Counter(incident.cause.severity if incident.cause else None for incident in group)
        assert severities.pop(None) == 40 and len(severities) == 3 and max(severities.values()) < 170


@pytest.mark.parametrize("task_name", LEVELS)
def test_the_page_fires_and_the_severity_follows_from_the_graph_shown(task_name):
    for _, seen, cause in incidents(task_name):
        assert Dashboard(seen).severity(cause.service.name) == cause.severity
    assert all(SPEC.environment().reset(seed, task_name=task_name).active_alerts for seed in range(200))


@pytest.mark.parametrize("task_name", LEVELS)
def test_only_the_harder_tasks_need_more_logs(task_name):
    for environment, seen, cause in incidents(task_name):
        assert (diagnose(seen) is None) == (task_name in HARDER)
        assert diagnose(do(environment, "request_more_logs", "all")) is None
        assert diagnose(do(environment, "request_more_logs", cause.service.name)) == (
            cause.service.name,
            cause.fault,
        )


def test_in_a_cascade_the_victims_are_louder_and_earlier():
    louder, earlier = [], []
    for environment, seen, cause in incidents("cascading_failure"):
        errors, alerts = Dashboard(seen).errors, environment.world.alerts
        louder.append(
            all(errors[caller.name] > errors[cause.service.name] for caller in cause.service.callers)
        )
        own = alerts[cause.service].since if cause.service in alerts else 1
        earlier.append(all(alerts[caller].since < own for caller in cause.service.callers))
    assert all(louder) and sum(earlier) > 0.6 * len(earlier)


def test_a_request_follows_the_graph_and_fails_only_where_the_metrics_do():
    linked = 0
    for environment, _, _ in incidents("cascading_failure"):
        seen = do(environment, "request_more_logs", "all")
        dashboard, requests = Dashboard(seen), defaultdict(list)
        for line in seen.logs:
            requests[line.request_id].append(line)
            assert line.level != "ERROR" or dashboard.errors[line.service] >= 0.01
        for lines in requests.values():
            for callee, caller in pairwise(lines):
                assert (
                    callee.service in dashboard.services[caller.service].calls
                    and callee.service in caller.message
                )
                linked += 1
    assert linked > 100


@pytest.mark.parametrize("task_name", LEVELS)
def test_the_world_answers_a_cure_a_harm_and_a_wait(task_name):
    def strength_after(seed, remedy_of):
        environment = SPEC.environment()
        environment.reset(seed, task_name=task_name)
        cause = environment.world.incident.cause
        do(environment, "remediate", f"{remedy_of(cause.fault)}:{cause.service.name}")
        for _ in range(3):
            seen = do(environment, "request_more_logs", "all")
        return environment.world.intensity, seen.system_state[cause.service.name]

    for seed in range(12):
        cause = generate(Draw(task_name, seed)).cause
        if cause and cause.fault.harms and "block" not in cause.fault.cures:
            (cured, well), (useless, ill), (harmed, _) = (
                strength_after(seed, pick)
                for pick in (lambda f: f.cures[0], lambda f: "block", lambda f: f.harms[0])
            )
            assert cured < 0.05 and 1 < useless < harmed
            assert well.error_rate < ill.error_rate / 2 or well.latency_p99_ms < ill.latency_p99_ms


def test_nothing_says_whether_an_answer_was_right_before_the_end():
    for (right, _, cause), (wrong, seen, _) in zip(
        *(incidents("silent_degradation", 6) for _ in "ab"), strict=True
    ):
        other = next(name for name in seen.system_state if name != cause.service.name)
        for action_type, good, bad in [
            ("identify_root_cause", cause.service.name, other),
            ("classify_severity", cause.severity, "P1" if cause.severity != "P1" else "P2"),
            ("escalate", cause.team, "sre-team" if cause.team != "sre-team" else "dba-team"),
        ]:
            one, two = do(right, action_type, good), do(wrong, action_type, bad)
            assert one.reward_parts == two.reward_parts
            assert one.text.replace(good, "", 1) == two.text.replace(bad, "", 1)
        assert "first answer counts" in do(wrong, "identify_root_cause", cause.service.name).error
        assert do(wrong, "resolve").score == 0


@pytest.mark.parametrize(
    "change, score",
    [
        (lambda steps: steps, 1),
        (lambda steps: steps[:1] + steps[2:], 0.7 * 0.15),
        (lambda steps: steps[1:], 0.6),
        (lambda steps: [*steps[:4], ("escalate", "Security"), steps[4]], 0.9),
        (lambda steps: [steps[0], *steps], 0.65),
        (lambda steps: [*steps[1:4], *[("request_more_logs", "all")] * 2, steps[0], steps[4]], 0.95),
        (lambda steps: [*steps[:4], ("ignore", "noise")], 0),
    ],
    ids=["right", "no cause", "no cure", "wrong page", "needless remedy", "slow", "ignored"],
)
def test_the_score_joins_its_parts(change, score):
    environment, _, cause = next(
        found for found in incidents("single_crash") if found[2].team != "security-team"
    )
    steps = [
        ("remediate", f"{cause.fault.cures[0].upper()}: {cause.service.name}"),
        ("identify_root_cause", cause.service.name),
        ("classify_severity", cause.severity.lower()),
        ("escalate", cause.team),
        ("resolve", "resolved"),
    ]
    assert [do(environment, *step) for step in change(steps)][-1].score == pytest.approx(score)


@pytest.mark.parametrize("task_name, least", [("single_crash", 0.9), *((task, 0.7) for task in HARDER)])
def test_the_evidence_is_enough_for_the_expert(task_name, least):
    assert sum(play(SPEC, task_name, seed, "expert")[-1].score for seed in range(40)) / 40 >= least


@pytest.mark.parametrize("task_name", HARDER)
def test_the_faulty_service_writes_as_many_lines_as_any_other(task_name):
    for environment, _, cause in incidents(task_name, 10):
        others = list(environment.world.incident.busy)
        assert {len(do(environment, "request_more_logs", s.name).logs) for s in [cause.service, *others]} == {
            8
        }


def test_an_unreadable_reply_shows_in_both_error_fields():
    environment = SPEC.environment()
    environment.reset(0)
    seen = environment.refuse("No action.")
    assert seen.error == seen.invalid_action_error == "No action."
