"""Decides which issues are work to plan, and what each waits for."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from project_manager.backlogs.importing.issues import Issue, Report, meaning, plain
from project_manager.models import MAX_ID, MAX_TASKS

MAX_DEPTH = 10
MAX_LINKS = 20_000


class Backlog:
    def __init__(self, issues: list[Issue], done: Collection[str], report: Report) -> None:
        self._report, self._done = report, {plain(status) for status in done}
        self._issues: dict[str, Issue] = {}
        for issue in issues:
            if issue.key in self._issues:
                report.skip(issue.key, "an earlier row has the same key")
            elif len(issue.key) > MAX_ID:
                report.skip(issue.key[:MAX_ID], f"its key is longer than {MAX_ID} characters")
            else:
                self._issues[issue.key] = issue
        self._children = defaultdict(list)
        for issue in self._issues.values():
            self._children[issue.parent].append(issue)
        unfinished = [issue for issue in self._issues.values() if not self._is_finished(issue)]
        self._containers = {above.key for issue in unfinished for above in self._ancestors(issue)}
        self._work = {issue.key: issue for issue in unfinished if self._is_work(issue)}
        if len(self._work) > MAX_TASKS:
            raise ValueError(f"it has {len(self._work)} open tasks, and a scenario may have {MAX_TASKS}")

    def tasks(self) -> list[Issue]:
        """Each has what it inherits, and is `blocked_by` only others of these."""
        waits = self._waits()
        return [
            replace(self._inheriting(issue), blocked_by=[*waits[key]]) for key, issue in self._work.items()
        ]

    def _is_finished(self, issue: Issue) -> bool:
        known = meaning("status", issue.status)
        if (
            plain(issue.status) in self._done
            or issue.finished
            or (issue.finished is None and known == "finished")
        ):
            self._report.skip(issue.key, f"it is finished ({issue.status or 'resolved'})")
            return True
        if issue.finished is None and not known:
            cause = (
                f"the status {issue.status!r} is unknown; see --done" if issue.status else "it has no status"
            )
            self._report.assume(issue.key, "status", "open", cause)
        return False

    def _is_work(self, issue: Issue) -> bool:
        if issue.key in self._containers:
            self._report.skip(issue.key, "its open children are the tasks")
        elif meaning("container", issue.kind):
            self._report.skip(issue.key, "it is an epic, with no open children here")
        else:
            return True
        return False

    def _ancestors(self, issue: Issue) -> Iterator[Issue]:
        key = issue.key
        for _ in range(MAX_DEPTH):
            if issue.parent not in self._issues:
                return
            yield (issue := self._issues[issue.parent])
        raise ValueError(f"the parents of {key} form a cycle, or are over {MAX_DEPTH} deep")

    def _inheriting(self, issue: Issue) -> Issue:
        issue = replace(issue)
        for above in self._ancestors(issue):
            is_epic = meaning("container", above.kind)
            if issue.points is None and above.points and above.key == issue.parent and not is_epic:
                siblings = self._children[above.key]
                spare = above.points - sum(sibling.points or 0 for sibling in siblings)
                issue.points = max(1, round(spare / sum(sibling.points is None for sibling in siblings)))
                self._report.assume(
                    issue.key, "effort", issue.points, "it is a share of its parent's estimate"
                )
            if not issue.due and above.due:
                issue.due = above.due
                self._report.assume(issue.key, "due date", str(above.due), "it is its parent's")
            issue.sprint, issue.labels = issue.sprint or above.sprint, [*issue.labels, *above.labels]
            issue.components = issue.components or above.components or ([above.title] if is_epic else [])
        return issue

    def _waits(self) -> dict[str, dict[str, None]]:
        """A link to or from a parent holds for all the work under it."""
        under = defaultdict(list)
        for key, issue in self._work.items():
            for holder in (issue, *self._ancestors(issue)):
                under[holder.key].append(key)
        waits: dict[str, dict[str, None]] = {key: {} for key in self._work}
        count = 0
        for first, then in self._links():
            if first == then and under[then]:
                self._drop(then, first, f"there is a cycle: {then} -> {then}")
            elif first not in self._issues and under[then]:
                self._drop(then, first, f"{first} blocks it, and is not in the export")
            elif then not in self._issues and under[first]:
                self._drop(first, then, f"it blocks {then}, which is not in the export")
            before = dict.fromkeys(under[first])
            after = [key for key in under[then] if key not in before]
            if (count := count + len(before) * len(after)) > MAX_LINKS:
                raise ValueError(f"its tasks have more than the limit of {MAX_LINKS} links between them")
            for key in after:
                waits[key] |= before
        while cycle := _cycle(waits):
            del waits[cycle[1]][cycle[0]]
            self._drop(cycle[1], cycle[0], f"there is a cycle: {' -> '.join(reversed(cycle))}")
        return waits

    def _links(self) -> dict[tuple[str, str], None]:
        """Each once, though both its ends may list it."""
        inward = [(first, issue.key) for issue in self._issues.values() for first in issue.blocked_by]
        outward = [(issue.key, then) for issue in self._issues.values() for then in issue.blocks]
        return dict.fromkeys(inward + outward)

    def _drop(self, key: str, other: str, reason: str) -> None:
        self._report.assume(key, "depends_on", f"no link with {other}", reason)


def _cycle(waits: dict[str, dict[str, None]]) -> list[str]:
    """Each is waited for by the next."""
    try:
        TopologicalSorter(waits).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
