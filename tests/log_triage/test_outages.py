"""An outage's evidence, remedies, score and debrief."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from log_triage.outages import generator, rewards
from log_triage.outages.actions import MOST_REMEDIES
from log_triage.outages.clock import LAST_CALL, PAGE
from log_triage.outages.faults.kinds import kinds, up_to
from log_triage.outages.levels import LEVELS
from log_triage.outages.policies.console import applying
from log_triage.outages.simulation.estate import grow
from log_triage.outages.simulation.sizing import provision
from log_triage.outages.telemetry import logs, queries
from log_triage.outages.telemetry.source import Source
from log_triage.outages.world import World
from shipgym import make
from shipgym.core.seeding import Draw

RESOLVE = {"action_type": "resolve"}


@cache
def outage_of(kind):
    level, rng = replace(LEVELS[4], tier=3), Random(kind)
    for _ in range(generator.ATTEMPTS):
        trials = generator.Trials(provision(grow(level.services, rng), level, rng), level, False, rng)
        if outage := trials.outage(Draw("outage", 0, "test", 4), [kinds()[kind]]):
            return outage
    raise AssertionError(f"{kind} cannot be planted")


@cache
def first_seed(wanted, level):
    return next(seed for seed in range(200) if wanted(generator.generate(Draw("outage", seed, level=level))))


def begin(wanted, level=1):
    """The environment at the page of the first outage that is as wanted, and that outage."""
    environment = make("log_triage")
    environment.reset(first_seed(wanted, level), task_name="outage", level=level)
    return environment, environment.world.outage


@cache
def of_kind(name):
    return lambda outage: not outage.needless and [fault.kind.name for fault in outage.faults] == [name]


def diagnosis(fault, **changed):
    right = {"target": fault.place.component, "kind": fault.kind.name, "onset": fault.event.minute}
    return {"action_type": "diagnose", **right, **changed}


def score_of(environment, *actions):
    for action in actions:
        assert environment.step(action).invalid_action_error is None
    return environment.step(RESOLVE).score


def cure(outage):
    return [applying(remedy).model_dump(exclude_none=True) for remedy in outage.plan]


def test_a_quarter_of_the_kinds_and_some_wordings_are_only_in_test():
    assert len(kinds()) == 40 and len(up_to(3, "train")) == 30
    assert set(logs.wordings("failed", "train")) < set(logs.wordings("failed", "test"))


@pytest.mark.parametrize("kind", kinds())
def test_each_kind_burns_is_mended_by_its_plan_and_shows_in_its_query(kind):
    outage = outage_of(kind)
    assert rewards.harm_under(dict(enumerate(outage.plan, PAGE)), outage) < 0.9 * rewards.harm_under(
        {}, outage
    )
    shown = World.at_page(outage).store.query(queries.showing(outage.faults[0], outage.site.estate))
    moves = [
        abs(after - before) / max(after, before, 1)
        for *_, before, after in shown.rows
        if after is not None and before is not None
    ]
    assert max(moves) > 0.1


@pytest.mark.parametrize("kind", ["failing_release", "zone_packet_loss", "lock_contention", "retry_storm"])
def test_the_tables_agree(kind):
    ask = World.at_page(outage_of(kind)).store.query
    [[unexplained]] = ask(
        """SELECT max(abs(arrived / taken - 1)) FROM (
             SELECT minute, service, sum(rps / (1 - rejected_pct / 100)) AS arrived
             FROM metrics GROUP BY 1, 2)
           JOIN (SELECT minute, callee AS service, sum(attempts_rps * (1 - refused_pct / 100)) AS taken
                 FROM calls WHERE minute < -200 GROUP BY 1, 2) USING (minute, service) WHERE taken > 10"""
    ).rows
    assert unexplained < 0.01
    [[strays]] = ask(
        """SELECT count(*) FROM spans s LEFT JOIN spans parent ON parent.span_id = s.parent_id
           LEFT JOIN dependencies d ON d.caller = parent.service AND d.callee = s.service
           WHERE s.parent_id IS NOT NULL AND d.caller IS NULL"""
    ).rows
    assert strays == 0
    [[stale]] = ask(
        """SELECT count(*) FROM changes c JOIN metrics m USING (service)
           WHERE kind = 'deploy' AND m.version != iif(m.minute + 5 > c.minute, new, old)"""
    ).rows
    assert stale == 0


@pytest.mark.parametrize("kind", ["failing_release", "zone_packet_loss", "expired_certificate", "tenant_bug"])
def test_without_overload_traces_fail_as_often_as_the_rates_say(kind):
    ask = World.at_page(outage_of(kind)).store.query
    [[in_spans, in_traffic]] = ask(
        """SELECT 100 * avg(status != 'ok'),
             (SELECT sum(rps * error_pct) / sum(rps) FROM traffic WHERE minute >= -20)
           FROM spans JOIN services USING (service) WHERE kind = 'gateway' AND minute >= -20"""
    ).rows
    assert in_spans == pytest.approx(in_traffic, abs=8)


def test_a_culprit_logs_nothing_that_others_do_not():
    outage = outage_of("failing_release")
    source, said = Source(outage, outage.at_page, outage.history), defaultdict(set)
    for bucket in range(PAGE):
        for _, _, service, *_, message in logs.logs(source, bucket):
            said[service].add(re.sub(r"\w+-\w+|\d+", "_", message))
    assert set() < said.pop(outage.faults[0].place.component) <= set().union(*said.values())


def test_each_part_of_a_diagnosis_is_paid_only_with_its_component():
    def score(**changed):
        environment, outage = begin(of_kind("failing_release"))
        return score_of(environment, *cure(outage), diagnosis(outage.faults[0], **changed))

    assert score() == 1
    assert score(onset=-200) == pytest.approx(0.9)
    assert score(kind="stuck_replica") == pytest.approx(0.8)
    assert score(target="zone-a") == pytest.approx(0.5)


def test_closing_an_incident_that_burns_earns_little():
    environment, outage = begin(of_kind("failing_release"))
    assert score_of(environment, diagnosis(outage.faults[0])) == pytest.approx(0.15)


def test_a_later_cure_avoids_less_harm():
    def score(minutes):
        environment, outage = begin(of_kind("failing_release"))
        return score_of(environment, {"action_type": "wait", "number": minutes}, *cure(outage))

    assert 0.5 == score(LEVELS[1].oracle_acts) > score(20) > score(30) > 0.2


def test_a_remedy_that_works_is_paid_though_it_is_not_the_oracles():
    environment, outage = begin(of_kind("small_pool"))
    fault = outage.faults[0]
    larger = {"action_type": "set", "target": fault.place.component, "setting": "pool_size", "number": 5000}
    assert score_of(environment, larger, diagnosis(fault)) == 1


def test_each_remedy_that_avoids_no_harm_costs():
    environment, outage = begin(of_kind("failing_release"))
    idle = {
        "action_type": "set",
        "target": outage.site.estate.names[0],
        "setting": "pool_size",
        "number": 5000,
    }
    assert score_of(environment, idle, *cure(outage), idle, diagnosis(outage.faults[0])) == pytest.approx(
        0.36
    )


def test_undoing_the_trigger_is_not_always_enough():
    environment, outage = begin(lambda outage: len(outage.plan) > len(outage.faults), level=4)
    assert score_of(environment, *cure(outage)[:1], diagnosis(outage.faults[0])) <= 0.3


def test_shedding_customers_is_harm():
    environment, outage = begin(of_kind("small_pool"))
    sheds = [{"action_type": "shed", "target": name, "number": 100} for name in outage.site.estate.tenants]
    assert score_of(environment, *sheds) == 0


def test_a_needless_alert_pays_for_leaving_it_alone():
    environment, outage = begin(lambda outage: outage.needless)
    assert score_of(environment, diagnosis(outage.faults[0])) == 1
    environment, outage = begin(lambda outage: outage.needless)
    restart = {"action_type": "restart", "target": outage.site.estate.names[1]}
    assert score_of(environment, restart, diagnosis(outage.faults[0])) == pytest.approx(0.5 * 0.6)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"action_type": "inspect", "target": "x' OR 1 --"}, "There is no service"),
        ({"action_type": "rollback", "target": "c999"}, "There is no change"),
        ({"action_type": "fail_over", "target": "GATEWAY"}, "works only on a database or provider"),
        ({"action_type": "drain", "target": "mars"}, "Drain one of zone-a"),
        ({"action_type": "shed", "target": "nobody", "number": 5}, "Shed 0 to 100 percent"),
        ({"action_type": "set", "target": "GATEWAY", "setting": "colour", "number": 1}, "these settings"),
        (
            {"action_type": "set", "target": "GATEWAY", "setting": "memory_mb", "number": 10**8},
            "must be from 1",
        ),
        ({"action_type": "diagnose", "target": "GATEWAY", "kind": "gremlins", "onset": 0}, "The kinds are"),
    ],
)
def test_a_refusal_names_its_cause_and_uses_no_remedy(action, cause):
    environment, outage = begin(lambda outage: True)
    seen = environment.step(
        action | {"target": action["target"].replace("GATEWAY", outage.site.estate.names[0])}
    )
    assert cause in seen.invalid_action_error
    assert (seen.remedies, seen.time_elapsed_seconds) == ([], 120)


def test_remedies_diagnoses_and_time_run_out():
    environment, outage = begin(lambda outage: True)
    environment.step(diagnosis(outage.faults[0]))
    assert "all the diagnoses" in environment.step(diagnosis(outage.faults[0], target="zone-a")).text
    restart = {"action_type": "restart", "target": outage.site.estate.names[1]}
    refusals = [environment.step(restart).invalid_action_error for _ in range(MOST_REMEDIES + 1)]
    assert refusals == [None] * MOST_REMEDIES + [f"You have used your {MOST_REMEDIES} remedies."]
    last = environment.step({"action_type": "wait", "number": 30})
    assert last.done and last.time_elapsed_seconds == 60 * LAST_CALL


@pytest.mark.parametrize("level", [0, 4, 9])
def test_the_debrief_leads_from_the_cause_to_the_alert_and_its_query_runs(level):
    environment, outage = begin(lambda outage: not outage.needless, level)
    seen = environment.step(RESOLVE)
    alerting = [alert.partition(":")[0] for alert in seen.active_alerts]
    stories = re.findall(
        r"(\S+) had (\w+) from.*\n.*\n((?:- .* calls .*\n)+)- (\S+) went", seen.debrief.problem
    )
    assert [story[:2] for story in stories] == [(f.place.component, f.kind.name) for f in outage.faults]
    for _, _, chain, gateway in stories:
        callers, callees = zip(*re.findall(r"- (\S+)'s calls to (\S+)", chain), strict=True)
        assert callers[:-1] == callees[1:] and callers[-1] == gateway and gateway in alerting

    environment, _ = begin(lambda outage: not outage.needless, level)
    shown = re.findall(r"This shows \w+: (.*)", seen.debrief.solution)
    assert len(shown) == len(outage.faults)
    assert all(environment.step({"action_type": "query", "sql": sql}).results[0].rows for sql in shown)
