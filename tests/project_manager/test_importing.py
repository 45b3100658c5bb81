"""A tracker's export becomes a scenario, and nothing is dropped or guessed in silence."""

import csv
import io
import json
import re
from datetime import datetime

import pandas as pd
import pytest

from project_manager.backlogs import load_scenarios
from project_manager.backlogs.importing import importer
from project_manager.backlogs.importing.importer import Choices, import_backlog
from shipgym import UsageError, make
from support import ROOT, invoke

TEAM = ROOT / "examples/team.yaml"
JIRA = (ROOT / "examples/jira.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(JIRA)))


@pytest.fixture
def imported(tmp_path):
    def run(content, **choices):
        (export := tmp_path / "export").write_bytes(content.encode() if isinstance(content, str) else content)
        report = import_backlog(export, TEAM, tmp_path / "out.yaml", Choices(**choices))
        return {
            task.id: task for task in load_scenarios(tmp_path / "out.yaml")["backlog"].problem.tasks
        }, report

    return run


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def small(*rows, columns=""):
    return "\n".join([f"Issue key,Summary,Status,{columns}", *rows])


def assumed(report, field):
    return {one.id: one.value for one in report.assumed if one.field == field}


def test_a_jira_export(imported):
    tasks, report = imported(JIRA)
    assert {
        key: (t.effort, t.priority, t.skill, t.deadline, t.depends_on, t.task_type, t.area)
        for key, t in tasks.items()
    } == {
        "SHOP-2": (5, 1, "backend", 9, (), "feature", "Checkout"),
        "SHOP-4": (6, 2, "frontend", 20, ("SHOP-2",), "feature", "Web"),
        "SHOP-5": (2, 3, "frontend", 20, ("SHOP-2",), "feature", "Web"),
        "SHOP-6": (4, 4, "frontend", 10, ("SHOP-2",), "feature", "general"),
        "SHOP-7": (1, 2, "backend", 4, (), "bug", "API"),
        "SHOP-9": (4, 5, "devops", 20, (), "tech_debt", "general"),
    }
    assert sorted(skipped.id for skipped in report.skipped) == ["SHOP-1", "SHOP-3", "SHOP-8"]
    assert assumed(report, "start") == {None: "2026-03-02"}
    assert assumed(report, "effort") == {"SHOP-4": 6, "SHOP-6": 4, "SHOP-7": 1, "SHOP-9": 4}
    assert assumed(report, "deadline") == {"SHOP-6": 10, "SHOP-9": 20}
    assert assumed(report, "status") == {"SHOP-6": "open"}
    assert assumed(report, "required_skill") == {"SHOP-6": "frontend"}
    assert assumed(report, "depends_on") == {"SHOP-6": "no link with MAIL-7"}


def with_dates(pattern):
    def rewritten(cell):
        if not re.match(r"\d\d/\w{3}/", cell):
            return cell
        when = datetime.strptime(cell, "%d/%b/%y %I:%M %p")
        return (
            when.strftime(pattern)
            if pattern
            else f"{(when - datetime(1899, 12, 30)).total_seconds() / 86400:.3f}"
        )

    return [[rewritten(cell) for cell in row] for row in ROWS]


SAVED_AGAIN = {
    "with a mark and CRLF": "\ufeff" + as_csv(ROWS),
    "American": as_csv(with_dates("%m/%d/%Y %H:%M")),
    "British": as_csv(with_dates("%d/%m/%y %H:%M")),
    "ISO": as_csv(with_dates("%Y-%m-%d %H:%M:%S")),
    "named months": as_csv(with_dates("%d-%b-%Y")),
    "serial numbers": as_csv(with_dates(None)),
    "German": as_csv(
        [[re.sub(r"^(\d)\.", r"\1,", c) for c in row] for row in with_dates("%d.%m.%Y")], delimiter=";"
    ),
    "grouped seconds": JIRA.replace("57600", '"57,600"').replace("100800", "1.008E+05"),
    "decomposed accents": JIRA.replace("ë", "e\u0308"),
    "tabs": as_csv(ROWS, delimiter="\t"),
    "a title and empty rows": as_csv([["sep=,"], ["Backlog"], [], *ROWS, [""] * 22, []]),
    "pandas": pd.read_csv(io.StringIO(JIRA)).to_csv(index=False),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_saving_it_again_changes_nothing(imported, how):
    assert imported(SAVED_AGAIN[how]) == imported(JIRA)


def test_a_date_that_could_be_either_is_not_guessed(imported):
    export = small("A-1,One,Open,04/03/2026", columns="Due date")
    with pytest.raises(UsageError, match=r"row 2: the due date '04/03/2026'.*--day-first"):
        imported(export)
    start = datetime(2026, 3, 2).date()
    days = [imported(export, start=start, day_first=first)[0]["A-1"].deadline for first in (True, False)]
    assert days == [3, 25]


def test_a_bare_export_is_filled_in_and_says_so(imported):
    tasks, report = imported("Issue key,Summary\nA-1,One\nA-2,Two\nA-2,Again\n,No key")
    assert [skipped.id for skipped in report.skipped] == ["row 5", "A-2"] and list(tasks) == ["A-1", "A-2"]
    fields = {one.field for one in report.assumed if one.id == "A-1"}
    assert fields == {"status", "task_type", "priority", "effort", "required_skill", "deadline"}


def test_statuses_of_ones_own(imported):
    rows = (
        "A-1,One,Live,",
        "A-2,Two,Parked,Won't Do",
        "A-3,Three,Reopened,Fixed",
        "A-4,Four,Parked,Unresolved",
    )
    assert list(imported(small(*rows, columns="Resolution"), done=["live"])[0]) == ["A-3", "A-4"]
    rows = ("A-1,One,Live,Done", "A-2,Two,Deployed,In Progress")
    assert list(imported(small(*rows, columns="Status Category"))[0]) == ["A-2"]


def test_a_cycle_is_named_and_loses_one_link(imported):
    rows = ("A-1,One,Open,A-2", "A-2,Two,Open,A-3", "A-3,Three,Open,A-1")
    tasks, report = imported(small(*rows, columns="Inward issue link (Blocks)"))
    [reason] = (one.reason for one in report.assumed if one.field == "depends_on")
    assert reason == "there is a cycle: A-1 -> A-2 -> A-3 -> A-1"
    assert sum(len(task.depends_on) for task in tasks.values()) == 2


def test_overdue_and_distant_dates_are_brought_inside(imported):
    export = small("A-1,One,Open,01/Jan/20", "A-2,Two,Open,01/Jan/60", columns="Due date")
    _, report = imported(export, start=datetime(2026, 3, 2).date())
    assert assumed(report, "deadline") == {"A-1": 10, "A-2": 1000}


def test_a_list_of_github_issues(imported):
    def issue(number, labels, body="", **more):
        named = [{"name": name} for name in labels]
        return {"number": number, "title": "Work", "state": "OPEN", "labels": named, "body": body, **more}

    milestone = {"title": "v1", "dueOn": "2026-03-13T00:00:00Z"}
    issues = [
        issue(1, ["epic"], "- [ ] #2\r\n- [x] #4", milestone=milestone, updatedAt="2026-03-02T10:00:00Z"),
        issue(2, ["bug", "priority: high", "size/L", "area: ui"], "Blocked by #3, #4 and other/repo#9."),
        issue(3, ["P0", "2 points", "backend"], None, milestone=None),
        issue(4, [], state="CLOSED"),
        issue(
            5,
            ["estimate: 8"],
            blockedBy={"nodes": [{"number": 1}]},
            assignees=[{"login": "x", "name": "Ada"}],
        ),
    ]
    tasks, report = imported(json.dumps(issues), sprints=3)
    assert {key: (t.effort, t.priority, t.skill, t.deadline, t.depends_on) for key, t in tasks.items()} == {
        "#2": (5, 2, "frontend", 10, ("#3",)),
        "#3": (2, 1, "backend", 30, ()),
        "#5": (8, 3, "backend", 30, ("#2",)),
    }
    assert assumed(report, "depends_on") == {"#2": "no link with other/repo#9"}


TITLES = [
    '=HYPERLINK("x")',
    "<script>alert(1)</script>",
    "[red]a[/red]",
    "$a^$ {x}: - #",
    "!!python/name:x",
    "No",
    "010",
    "a\x1b[2Jb",
]


@pytest.mark.parametrize("out", ["out.yaml", "out.json"])
def test_a_title_stays_text(tmp_path, out):
    (export := tmp_path / "x.csv").write_text(as_csv([["Issue key", "Summary"], *enumerate(TITLES)]))
    assert invoke("backlog", "import", export, "--team", TEAM, "--out", tmp_path / out).exit_code == 0
    assert [task.name for task in load_scenarios(tmp_path / out)["backlog"].problem.tasks] == TITLES
    solved = invoke("backlog", "solve", tmp_path / out, "--chart", tmp_path / "plan.svg")
    assert all(title in solved.output for title in TITLES[:-1]) and "\x1b" not in solved.output
    assert "<script>" not in (tmp_path / "plan.svg").read_text()
    briefing = make("project_manager", scenarios=tmp_path / out).reset(task_name="backlog").text
    assert TITLES[0] in briefing


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", 'no column "Issue key"'),
        ("Issue key\nA-1", 'no column "Summary"'),
        (JIRA.encode("cp1252"), "CSV UTF-8"),
        (JIRA.encode("utf-16"), "CSV UTF-8"),
        (small('A-1,"One,Open', "A-2,Two,Open"), "quotation mark"),
        (small("A-1,One, with a comma,Open,x,y"), "row 2 has 6 cells"),
        (small("A-1,One,Open,soon", columns="Due date"), "'soon' is not a date"),
        (small("A-1,One,Open,A-1", columns="Parent"), "parents of A-1 form a cycle"),
        (small("A-1,One,Done"), "none of its 1 issues"),
        (small(*(f"A-{number},One,Open" for number in range(2001))), "2001 open tasks"),
        ('[{"title": "One"}]', "0.number: Field required"),
        ('[{"number": 1, ', "Invalid JSON"),
        ("x" * (2**20 + 1), "limit of 1 MB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_export_names_its_cause_and_leaves_the_old_scenario(
    imported, tmp_path, monkeypatch, content, cause
):
    monkeypatch.setattr(importer, "MAX_EXPORT_MB", 1)
    (tmp_path / "out.yaml").write_text("edited")
    with pytest.raises(UsageError, match=re.escape(cause)):
        imported(content)
    assert (tmp_path / "out.yaml").read_text() == "edited"


def test_a_bad_team_is_named_and_no_input_is_overwritten(tmp_path):
    (team := tmp_path / "team.yaml").write_text(
        TEAM.read_text("utf-8").replace("dev_id: dev2", "dev_id: x"), "utf-8"
    )
    with pytest.raises(UsageError, match=r"absences\.0\.dev_id: unknown id x"):
        import_backlog(ROOT / "examples/jira.csv", team, tmp_path / "out.yaml", Choices())
    with pytest.raises(UsageError, match="one of the files to read"):
        import_backlog(ROOT / "examples/jira.csv", team, team, Choices())
