"""An on-call engineer who only queries. It reads numbers, and never a log line's wording."""

from random import Random

from log_triage.models import LogTriageObservation as Seen
from log_triage.outages.actions import MOST_REMEDIES
from log_triage.outages.clock import BUCKET, LAST_CALL
from log_triage.outages.faults.kinds import kinds, up_to
from log_triage.outages.levels import LEVELS
from log_triage.outages.policies.console import Console, Playing, act, applying
from log_triage.outages.policies.findings import SATURATED, Finding, Survey, findings
from log_triage.outages.policies.onsets import onset
from log_triage.outages.remedies import Remedy
from log_triage.outages.simulation.frames import OBJECTIVE

BURNING = 100 * OBJECTIVE
FULL = 85
LOOKS_IN_A_SURVEY = 4


def expert(seen: Seen, rng: Random) -> Playing[None]:
    return _Expert(seen).play()


class _Expert(Console):
    def __init__(self, seen: Seen) -> None:
        super().__init__(seen)
        self.level = LEVELS[seen.level or 0]
        self.known: list[Finding] = []
        self.tried: set[Remedy] = set()
        self.worst = 0
        """The last bucket before the page in which the alert held."""

    def play(self) -> Playing[None]:
        minutes = yield from self.ask("spoiled")
        self.worst = max(row.minute for row in minutes if row.everyone >= BURNING)
        is_needed = minutes[-1].customers > BURNING
        yield from self._treat(survey := (yield from self._survey(self.worst)), is_needed)
        while is_needed and self._has_time(1, 2 * BUCKET) and (yield from self._still_burns()):
            before = len(self.tried)
            if self._has_time(LOOKS_IN_A_SURVEY + 1, 2 * BUCKET):
                yield from self._treat(survey := (yield from self._survey(self.last_bucket)), True)
            if len(self.tried) == before:
                yield from self._relieve(survey)
        yield act("resolve")

    def _has_time(self, looks: int, minutes: int) -> bool:
        return self.minute + looks * self.level.look_minutes + minutes <= LAST_CALL

    def _still_burns(self) -> Playing[bool]:
        """The bucket of a remedy is disturbed by it, so this looks at the next."""
        yield from self.do(act("wait", number=BUCKET))
        return bool((yield from self.ask("spoiled"))[-1].customers > BURNING)

    def _survey(self, minute: int) -> Playing[Survey]:
        window = {"a": minute - BUCKET * (minute < 0), "b": minute}
        places = (yield from self.ask("places", **window)) if self.level.tier else []
        services = yield from self.ask("services", **window)
        calls = yield from self.ask("calls", **window)
        names = {row.service for row in services} | {
            name for row in calls for name in (row.caller, row.callee)
        }
        changes = yield from self.ask("changes", services=", ".join(map(repr, sorted(names))))
        return Survey(places, services, calls, changes)

    def _treat(self, survey: Survey, is_needed: bool) -> Playing[None]:
        possible = {kind.name for kind in up_to(self.level.tier)}
        # Only its onset tells a dropped index from bloat.
        possible |= {"table_bloat"} if "dropped_index" in possible else set()
        room = self.level.most_faults - len(self.known)
        named = {finding.component for finding in self.known}
        fresh = [f for f in findings(survey) if f.kind in possible and f.component not in named][:room]
        for finding in fresh:
            releases = survey.releases(finding.component)
            # Mend first, unless the onset is needed to tell which change it was.
            if kinds()[finding.kind].trigger and not finding.change and len(releases) == 1:
                finding.change = releases[0]
            if not finding.change and (
                kinds()[finding.kind].trigger or finding.kind in ("table_bloat", "cold_cache")
            ):
                yield from self._date(finding, survey)
            if is_needed and finding.kind == "cold_cache":
                yield from self._relieve(survey)
            elif is_needed:
                yield from self._apply(_cure(finding))
        for finding in fresh:
            if finding.onset is None:
                yield from self._date(finding, survey)
            if finding.kind == "failing_release" and self.level.tier:
                yield from self._narrow(finding)
            yield from self.do(
                act("diagnose", target=finding.component, kind=finding.kind, onset=finding.onset)
            )
        self.known += fresh

    def _date(self, finding: Finding, survey: Survey) -> Playing[None]:
        if not finding.change and finding.series:
            value, rows = (part.format(it=finding.component) for part in finding.series)
            began = onset((yield from self.ask("series", value=value, rows=rows)), self.worst)
            finding.onset = began.minute + BUCKET // 2
            suspects, kind = survey.releases(finding.component), finding.kind
            if kind == "cold_cache":
                callers = yield from self.ask("callers", it=finding.component)
                suspects, kind = [row for row in callers if row.kind != "config"], "cache_key_change"
            elif kind == "table_bloat" and not (began.creeps and self.level.tier >= kinds()[kind].tier):
                kind = "dropped_index"
            nearest = min(suspects, key=lambda row: abs(row.minute - began.minute), default=None)
            if (
                nearest
                and kinds()[kind].trigger
                and (kind == finding.kind or abs(nearest.minute - began.minute) < 10)
            ):
                finding.component, finding.kind, finding.change = nearest.service, kind, nearest
        if finding.change:
            finding.onset = finding.change.minute

    def _narrow(self, finding: Finding) -> Playing[None]:
        began = (finding.onset or 0) // BUCKET * BUCKET
        for row in (yield from self.ask("classes", a=began, b=min(began + BUCKET, self.worst))):
            if max(row.tenant, row.endpoint) > 0.55:
                finding.kind = "tenant_bug" if row.tenant > row.endpoint else "broken_endpoint"

    def _relieve(self, survey: Survey) -> Playing[None]:
        """With the causes gone, what is still overloaded is kept so by its own retries."""
        strained = [
            row
            for row in survey.services
            if (row.cpu > SATURATED or row.rejected) and row.kind in ("service", "database")
        ]
        strained.sort(key=lambda row: (row.kind != "database", -row.cpu - row.rejected))
        enlarged = {remedy.target for remedy in self.tried if remedy.number}
        reliefs = [
            Remedy("scale", row.service, number=9)
            if row.kind == "service"
            else Remedy("set", row.service, "cpu_millicores", 2 * row.cpu_millicores)
            for row in strained
            if row.cpu > FULL and row.service not in enlarged
        ]
        reliefs += [Remedy("set", row.service, "retries", 0) for row in strained]
        yield from self._apply(next((relief for relief in reliefs if relief not in self.tried), None))

    def _apply(self, remedy: Remedy | None) -> Playing[None]:
        if remedy and remedy not in self.tried and len(self.seen.remedies) < MOST_REMEDIES:
            self.tried.add(remedy)
            yield from self.do(applying(remedy))


def _cure(finding: Finding) -> Remedy | None:
    match kinds()[finding.kind].cure:
        case "rollback":
            return Remedy("rollback", finding.change.id) if finding.change else None
        case "shed":
            return Remedy("shed", finding.component, number=int(100 - 100 / finding.size))
        case "stop_retries":
            return Remedy("set", finding.component, "retries", 0)
        case None:
            return None
        case verb:
            return Remedy(verb, finding.component)
