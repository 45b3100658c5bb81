"""Reads an export and a team, and writes their scenario."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from project_manager.backlogs import load_scenarios, read_document
from project_manager.backlogs.format import Team
from project_manager.backlogs.importing import filling, github, jira
from project_manager.backlogs.importing.issues import Issue, Report
from project_manager.backlogs.importing.selection import Backlog
from shipgym.errors import UsageError

MAX_EXPORT_MB = 32


@dataclass(frozen=True)
class Choices:
    name: str = "backlog"
    start: date | None = None
    sprints: int | None = None
    days_per_sprint: int = 10
    done: Collection[str] = ()
    day_first: bool | None = None


def import_backlog(export: Path, team_file: Path, out: Path, choices: Choices) -> Report:
    if out.exists() and any(path.exists() and out.samefile(path) for path in (export, team_file)):
        raise UsageError(f"{out} is one of the files to read. Give --out another name.")
    team, report = read_document(team_file, Team), Report()
    try:
        issues = _issues(export, choices.day_first, report)
        tasks = Backlog(issues, choices.done, report).tasks()
    except UnicodeDecodeError:
        raise UsageError(f'{export}: it is not UTF-8. In a spreadsheet, save it as "CSV UTF-8".') from None
    except ValueError as error:
        raise UsageError(f"{export}: {error}.") from None
    if not tasks:
        raise UsageError(f"{export}: none of its {len(report.skipped)} issues is open work.")
    calendar = filling.Calendar(
        choices.start or _start(issues, report), choices.days_per_sprint, choices.sprints
    )
    _write({"scenarios": {choices.name: filling.scenario(tasks, team, calendar, report)}}, out)
    report.tasks = len(tasks)
    return report


def _issues(export: Path, day_first: bool | None, report: Report) -> list[Issue]:
    with export.open("rb") as file:
        content = file.read(MAX_EXPORT_MB * 2**20 + 1)
    if len(content) > MAX_EXPORT_MB * 2**20:
        raise ValueError(f"it is larger than the limit of {MAX_EXPORT_MB} MB")
    text = content.decode("utf-8-sig")
    return github.read(text) if text.lstrip().startswith(("[", "{")) else jira.read(text, day_first, report)


def _start(issues: list[Issue], report: Report) -> date:
    latest = max((issue.touched for issue in issues if issue.touched), default=None)
    start = latest or date.today()
    report.assume(
        None, "start", str(start), f"it is {'the latest update' if latest else 'today'}; see --start"
    )
    return start


def _write(document: dict[str, object], out: Path) -> None:
    """An earlier file is replaced only by one that loads."""
    if out.suffix.lower() == ".json":
        text = json.dumps(document, indent=1, ensure_ascii=False)
    else:
        text = yaml.safe_dump(
            document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
        )
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent) as folder:
        (draft := Path(folder, out.name)).write_text(text, "utf-8")
        try:
            load_scenarios(draft)
        except UsageError as error:
            raise UsageError(f"The scenario would not load{str(error).removeprefix(str(draft))}") from None
        draft.replace(out)
