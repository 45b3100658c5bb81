"""A roadmap's rules, its messages and its score, on a project small enough to work out by hand."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from project_manager.roadmap import rewards, rules, view
from project_manager.roadmap.actions import RoadmapAction
from project_manager.roadmap.demands import Ban, Deadline, Exempt, Message, Reference, What, When, Who
from project_manager.roadmap.efforts import Overruns
from project_manager.roadmap.generator import Roadmap, generate
from project_manager.roadmap.levels import LEVELS
from project_manager.roadmap.messages import ONLY_IN_TEST
from project_manager.roadmap.policies.reading import read
from project_manager.roadmap.project import POINT, Milestone, Person, Project, Task
from project_manager.roadmap.timetable import Timetable
from shipgym import Refusal, UsageError, load_spec, make
from shipgym.core.seeding import Draw
from shipgym.rollouts.audit import audit, audit_jobs
from support import ROOT, invoke, play

EFFORTS = {"T1": 4, "T2": 2, "T3": 3}
ALWAYS, NOTHING = When("always"), Exempt("nothing")


def world_with(*meanings):
    """Each meaning comes with the day of its message."""
    people = [
        Person("Ada", "Atlas", ("go",), frozenset()),
        Person("Bo", "Birch", ("go", "sql"), frozenset({2})),
    ]
    tasks = [
        Task("T1", "one", "M1", "billing", "go", 2, "Ada"),
        Task("T2", "two", "M1", "search", "go", 2, "Ada", ("T1",)),
        Task("T3", "three", "M2", "billing", "sql", 3, "Bo"),
    ]
    milestones = {"M1": Milestone("M1", 30, 8, ("T1", "T2")), "M2": Milestone("M2", 10, 5, ("T3",))}
    project = Project(20, {p.name: p for p in people}, {t.id: t for t in tasks}, milestones)
    plan = Timetable(project, {k: POINT * effort for k, effort in EFFORTS.items()}).in_turn(
        milestones.values()
    )
    messages = [Message(f"N{n}", day, "Legal", "", meaning) for n, (day, meaning) in enumerate(meanings, 1)]
    overruns = Overruns(["Ada"], ["billing"], LEVELS[0], Random(0))
    return rules.begin(Roadmap(project, EFFORTS, overruns, plan, messages))


def plan(world, days=20, promises=(), **queues):
    given = [{"person": name, "tasks": tasks.split()} for name, tasks in queues.items()]
    promised = [{"milestone": milestone, "day": day} for milestone, day in promises]
    rules.play(world, RoadmapAction(action_type="plan", queues=given, promises=promised, days=days))
    return world


def to_the_end(world):
    while not world.over:
        plan(world)
    return world


def test_a_switch_a_holiday_and_a_dependency_each_take_their_day():
    world = to_the_end(plan(world_with(), Ada="T2 T1", Bo="T3"))
    assert world.finished == {"T1": 4, "T2": 7, "T3": 4}


def test_joining_late_costs_two_days_and_keeps_the_work_done():
    world = plan(plan(world_with(), days=2, Ada="T1"), Bo="T1")
    assert world.finished == {"T1": 6} and world.queues["Ada"] == []


def test_a_true_effort_stays_hidden_until_a_report_or_a_spike():
    world = plan(world_with(), days=1, Ada="spike:T2", Bo="T3")
    assert world.known == {"T2"} and not world.spent["T2"]
    assert plan(world, days=1, Ada="T1").events == ["Ada reports that T1 is 4 (estimate 2)."]


def test_a_spike_is_not_work_on_its_task():
    world = plan(plan(world_with(), days=2, Bo="T3"), days=1, Ada="spike:T2")
    assert "T2" in world.known and "Ada" not in world.component
    world = plan(world_with(), days=1, Bo="T3 spike:T3", Ada="T1@9")
    assert "Bo T3 (1 done) spike:T3" in view.update(world) and "spike:T3 (" not in view.update(world)
    assert [str(entry) for entry in plan(world, days=1, Bo="spike:T1").queues["Ada"]] == ["T1@9"]


def test_a_queue_that_only_waits_does_not_stop_time():
    assert plan(world_with(), days=6, Ada="T2").day == 7


def test_time_stops_for_a_message_a_milestone_and_an_empty_queue():
    world = plan(world_with((3, Deadline("always", "T3", 19))), Ada="T1@3 T2", Bo="T3 spike:T2")
    assert [world.day, plan(world).day, plan(world).day] == [3, 5, 6]


@pytest.mark.parametrize(
    ("queues", "cause"),
    [
        ({"Ada": "T1", "Cy": "T2"}, "no person 'Cy'"),
        ({"Ada": "T1 T9"}, "no task 'T9'"),
        ({"Ada": "T1@soon"}, "no task 'T1@soon'"),
        ({"Ada": "T3"}, "These have it: Bo"),
        ({"Ada": "T1", "Bo": "t1"}, "T1 is named twice"),
    ],
)
def test_a_refused_plan_changes_nothing(queues, cause):
    world = world_with()
    with pytest.raises(Refusal, match=cause):
        plan(world, promises=[("M1", 7)], **queues)
    assert (world.day, world.promises, any(world.queues.values())) == (1, {}, False)


def ban(who, what, when=ALWAYS, exempt=NOTHING):
    return Ban(Who(*who.split()), What(*what.split()), when, exempt)


@pytest.mark.parametrize(
    ("meanings", "broken"),
    [
        ([(1, ban("person Ada", "component search"))], ["N1"]),
        ([(1, ban("team Birch", "milestone M1"))], []),
        ([(1, ban("all_but Ada", "component billing"))], ["N1"]),
        ([(1, ban("all_but Ada", "component billing", exempt=Exempt("task", "T3")))], []),
        ([(1, ban("team Atlas", "task T1", exempt=Exempt("person", "Ada")))], []),
        ([(5, ban("everyone", "task T1"))], []),
        ([(1, ban("everyone", "task T2", When("days", "", 1, 4)))], []),
        ([(1, ban("everyone", "task T2", When("days", "", 1, 5)))], ["N1"]),
        ([(1, ban("everyone", "task T2", When("until", "M2")))], []),
        ([(1, ban("everyone", "task T1", When("once", "M2")))], []),
        ([(1, ban("everyone", "task T2", When("once", "M2")))], ["N1"]),
        ([(1, Deadline("always", "T2", 7)), (1, Deadline("always", "T2", 6))], ["N2"]),
        ([(1, Deadline("if", "T2", 3, "M2")), (1, Deadline("if", "T2", 4, "M2"))], ["N2"]),
        ([(1, Deadline("unless", "T2", 3, "M2")), (1, Deadline("unless", "T2", 4, "M2"))], ["N1"]),
        ([(1, ban("person Ada", "task T2")), (5, Reference("withdraw", "N1"))], []),
        ([(1, ban("person Ada", "task T2")), (6, Reference("withdraw", "N1"))], ["N1"]),
        ([(1, ban("person Ada", "task T2")), (2, Reference("instead", "N1", What("task", "T1")))], ["N2"]),
        ([(1, ban("person Ada", "task T2")), (2, Reference("also", "N1", What("task", "T1")))], ["N2", "N1"]),
    ],
)
def test_a_message_is_judged_on_the_work_done(meanings, broken):
    assert list(to_the_end(plan(world_with(*meanings), Ada="T1 T2", Bo="T3")).broken) == broken


def test_the_score_by_hand():
    def score(promises, *meanings):
        world = to_the_end(plan(world_with(*meanings), promises=promises, Ada="T1 T2", Bo="T3"))
        return rewards.score(world) * world.roadmap.planted_worth / 40

    exact = score([("M1", 7), ("M2", 4)])
    assert exact == pytest.approx(world_with().roadmap.planted_worth / 40)
    assert exact - score([("M1", 9), ("M2", 4)]) == pytest.approx(30 * 0.04 * 7 / 8 / 40)
    assert score([("M1", 7), ("M2", 4)], (1, ban("person Bo", "task T3"))) == pytest.approx(0.5 * exact)
    assert score([("M1", 20), ("M2", 20)]) < 0.05


@given(st.lists(st.none() | st.integers(20, 40), min_size=1, max_size=6))
def test_the_mean_of_what_one_expects_is_the_cheapest_promise(outcomes):
    milestone = Milestone("M1", 10, 30, ())

    def expected_cost(day):
        return sum(rewards.promise_cost(milestone, Counter({day: 1}), outcome) for outcome in outcomes)

    mean = sum(outcome or 40 for outcome in outcomes) / len(outcomes)
    assert abs(min(range(20, 60), key=expected_cost) - mean) <= 0.5


def test_early_notice_of_a_slip_costs_less():
    milestone = Milestone("M1", 10, 30, ())
    early, late = (
        rewards.promise_cost(milestone, Counter({30: days, 36: 30 - days}), 36) for days in (5, 25)
    )
    assert 0 < 5 * early == pytest.approx(late)


@given(st.integers(0, 10**6), st.sampled_from(["train", "test"]))
def test_a_messages_words_give_back_its_rule(seed, split):
    messages = generate(Draw("roadmap", seed, split, 9)).messages
    assert len(messages) > 10 and [read(m.text) for m in messages] == [m.meaning for m in messages]


def test_a_bans_days_are_a_range_even_at_the_projects_end():
    messages = [m for seed in range(100) for m in generate(Draw("roadmap", seed, "test", 3)).messages]
    spells = [
        m.meaning.when for m in messages if isinstance(m.meaning, Ban) and m.meaning.when.kind == "days"
    ]
    assert min(when.last - when.first for when in spells) == 3


def test_the_test_split_has_wordings_and_combinations_of_its_own():
    def seen_in(split):
        messages = [m for seed in range(20) for m in generate(Draw("roadmap", seed, split, 9)).messages]
        kinds = {(m.meaning.who.kind, m.meaning.when.kind) for m in messages if isinstance(m.meaning, Ban)}
        return kinds & ONLY_IN_TEST, any("is to touch" in m.text for m in messages)

    assert (seen_in("train"), seen_in("test")) == ((set(), False), (ONLY_IN_TEST, True))


@pytest.mark.slow
def test_the_audit_holds_where_the_shortcuts_pay_most():
    spec = load_spec("project_manager")
    jobs = [job for job in audit_jobs(spec, 50, ["roadmap"]) if job.options["level"] in (0, 3)]
    audits = audit(spec, spec.environment.settings_cls(), jobs)
    assert [(found.level, found.broken) for found in audits] == [(0, []), (3, [])]


def test_an_imported_backlog_is_played_as_a_roadmap(tmp_path):
    out, spec = tmp_path / "shop.yaml", load_spec("project_manager")
    invoke(
        "backlog", "import", ROOT / "examples/jira.csv", "--team", ROOT / "examples/team.yaml", "--out", out
    )
    environment = make("project_manager", scenarios=out)
    oracle, expert = (
        play(spec, "roadmap", 1, policy, environment, scenario="backlog", level=2)
        for policy in ("oracle", "expert")
    )
    assert "SHOP-2 Payments API, with refunds" in oracle[0].text
    assert oracle[-1].score == 1 and expert[-1].score > 0
    with pytest.raises(UsageError, match="has given: backlog"):
        environment.reset(task_name="roadmap", scenario="other")
    with pytest.raises(UsageError, match="Only roadmap"):
        environment.reset(scenario="backlog")
