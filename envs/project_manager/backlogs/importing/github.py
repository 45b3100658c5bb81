"""Reads the JSON of `gh issue list`. It has no field for an estimate, so labels and bodies are read."""

import re
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from project_manager.backlogs.importing.issues import Issue, meaning, plain
from shipgym.errors import explain

_NUMBERS = r"((?:[\s:,*]*(?:and\s+)?[\w./-]*#\d+)+)"
_BLOCKED_BY = re.compile(rf"\b(?:blocked by|depends on){_NUMBERS}", re.IGNORECASE)
_BLOCKS = re.compile(rf"\bblocks{_NUMBERS}", re.IGNORECASE)
_CHECKLIST = re.compile(r"^[ \t]*[-*] \[[ xX]\] #(\d+)", re.MULTILINE)
_UNIT = "story points?|points?|pts|sp|estimate|effort|size"
_ESTIMATE = re.compile(rf"(?:{_UNIT})[\s:/=_-]*(\d+(?:\.\d+)?|[a-z]+)|(\d+(?:\.\d+)?)[\s_-]*(?:{_UNIT})")


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Named(_Part):
    name: str = ""
    login: str = ""


class _Link(_Part):
    number: int


class _Milestone(_Part):
    title: str = ""
    due_on: datetime | None = None


def _nodes(value: Any) -> Any:
    return value.get("nodes", []) if isinstance(value, dict) else value or []


_Links = Annotated[list[_Link], BeforeValidator(_nodes)]
_Names = Annotated[list[_Named], BeforeValidator(_nodes)]


class _Entry(_Part):
    number: int
    title: str
    state: str | None = None
    body: str | None = None
    labels: _Names = []
    assignees: _Names = []
    milestone: _Milestone | None = None
    issue_type: _Named | None = None
    parent: _Link | None = None
    blocked_by: _Links = []
    blocking: _Links = []
    created_at: datetime | None = None
    updated_at: datetime | None = None


def read(text: str) -> list[Issue]:
    try:
        entries = TypeAdapter(list[_Entry]).validate_json(text)
    except ValidationError as error:
        raise ValueError(f"it is not the list that `gh issue list --json` writes: {explain(error)}") from None
    issues = [_issue(entry) for entry in entries]
    listed_by = {
        _key(number): issue.key
        for entry, issue in zip(entries, issues, strict=True)
        if meaning("container", issue.kind)
        for number in _CHECKLIST.findall(entry.body or "")
    }
    for issue in issues:
        issue.parent = issue.parent or listed_by.get(issue.key, "")
    return issues


def _issue(entry: _Entry) -> Issue:
    labels, milestone = [label.name for label in entry.labels], entry.milestone or _Milestone()
    touched, body = entry.updated_at or entry.created_at, entry.body or ""
    kinds = _values([*([entry.issue_type.name] if entry.issue_type else []), *labels], "type|kind")
    return Issue(
        key=_key(entry.number),
        title=entry.title,
        kind=meaning("container", *kinds) or meaning("task_type", *kinds) or "",
        status=entry.state or "",
        priority=next((name for name in _values(labels, "priority|prio") if meaning("priority", name)), ""),
        points=next((points for label in labels if (points := _points(label)) is not None), None),
        due=milestone.due_on.date() if milestone.due_on else None,
        touched=touched.date() if touched else None,
        sprint=milestone.title,
        components=[name for name in _values(labels, "area|component") if name not in map(plain, labels)],
        labels=_values(labels, "team|skill"),
        assignee=next((person.name or person.login for person in entry.assignees), ""),
        parent=_key(entry.parent.number) if entry.parent else "",
        blocked_by=[*(_key(link.number) for link in entry.blocked_by), *_mentions(_BLOCKED_BY, body)],
        blocks=[*(_key(link.number) for link in entry.blocking), *_mentions(_BLOCKS, body)],
    )


def _key(number: int | str) -> str:
    return f"#{number}"


def _mentions(phrase: re.Pattern[str], body: str) -> list[str]:
    """One in another repository keeps that name, and so counts as outside the export."""
    return [key for found in phrase.findall(body) for key in re.findall(r"[\w./-]*#\d+", found)]


def _values(labels: list[str], prefixes: str) -> list[str]:
    """Such as "high", of "priority: high"."""
    return [re.sub(rf"^({prefixes}) ", "", plain(label)) for label in labels]


def _points(label: str) -> float | None:
    if not (found := _ESTIMATE.fullmatch(label.strip().lower())):
        return None
    value = found[1] or found[2]
    size = meaning("size", value) if value.isalpha() else value
    return float(size) if size else None
