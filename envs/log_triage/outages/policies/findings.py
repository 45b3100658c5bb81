"""How the expert reads its numbers: first the causes that explain most, then a service's own."""

from collections.abc import Iterator
from dataclasses import dataclass

from log_triage.outages.clock import HOUR_BEFORE
from log_triage.outages.policies.console import Row

ERRORS = ("max(error_pct)", "metrics WHERE service = '{it}'")
COST = ("sum(cpu_pct) / sum(rps)", "metrics WHERE service = '{it}'")
MEMORY = ("max(memory_pct)", "metrics WHERE service = '{it}'")
SLOWNESS = ("ln(avg(latency_ms))", "metrics WHERE service = '{it}'")
MISSES = ("min(20, 100 - avg(hit_pct))", "metrics WHERE service = '{it}'")
REFUSALS = ("min(10, avg(refused_pct))", "calls WHERE callee = '{it}'")
TIMEOUTS = (
    "ln(0.1 + avg(timeout_pct))",
    "calls WHERE callee IN (SELECT service FROM metrics WHERE '{it}' IN (zone, host))",
)
PLACE_SERIES = {
    "zone_packet_loss": TIMEOUTS,
    "host_packet_loss": TIMEOUTS,
    "noisy_neighbour": ("avg(ln(cpu_pct / rps))", "metrics WHERE host = '{it}'"),
    "zone_latency": ("median(client_ms - duration_ms)", "spans WHERE zone = '{it}' AND status = 'ok'"),
    "tenant_flood": ("sum(rps * (tenant = '{it}')) / sum(rps)", "traffic WHERE 1"),
}
SATURATED = 75


@dataclass
class Finding:
    component: str
    kind: str
    series: tuple[str, str] | None = None
    """A value and its rows, in which the onset shows."""
    change: Row | None = None
    size: float = 0
    onset: int | None = None


@dataclass(frozen=True)
class Survey:
    places: list[Row]
    services: list[Row]
    calls: list[Row]
    changes: list[Row]

    def change(self, service: str, setting: str) -> Row | None:
        return next((row for row in self.changes if (row.service, row.setting) == (service, setting)), None)

    def releases(self, service: str) -> list[Row]:
        return [row for row in self.changes if row.service == service and row.kind != "config"]

    def cut(self, service: str, setting: str) -> float:
        """How many times smaller the setting has become."""
        change = self.change(service, setting)
        return float(change.old / change.new) if change else 1.0


def findings(survey: Survey) -> list[Finding]:
    """One for each component, the surest first."""
    found: dict[str, Finding] = {}
    for finding in (*_in_places(survey), *_in_calls(survey), *_in_services(survey)):
        found.setdefault(finding.component, finding)
    for finding in _overloads(survey, list(found.values())):
        found.setdefault(finding.component, finding)
    return list(found.values())


def _in_places(survey: Survey) -> Iterator[Finding]:
    zone_loses = any(row.kind == "zone_packet_loss" for row in survey.places)
    for row in survey.places:
        if not (zone_loses and row.kind == "host_packet_loss"):
            yield Finding(row.place, row.kind, PLACE_SERIES[row.kind], size=row.size)


def _in_calls(survey: Survey) -> Iterator[Finding]:
    is_wire_odd = any("zone" in row.kind or "loss" in row.kind for row in survey.places)
    for call in survey.calls:
        theirs = f"calls WHERE caller = '{call.caller}' AND callee = '{call.callee}'"
        timeout, breaker = (survey.change(call.callee, name) for name in ("timeout_ms", "breaker_pct"))
        if call.fan > 1.8 and survey.releases(call.caller):
            yield Finding(call.caller, "query_loop", ("ln(avg(rps))", theirs))
        elif call.over_peers > 12 and call.timeouts + call.refused < 6 and survey.releases(call.caller):
            yield Finding(call.caller, "broken_contract", ("avg(error_pct)", theirs))
        elif timeout and call.timeouts > 6 and timeout.new < 2.5 * call.usual_ms:
            yield Finding(call.callee, "short_timeout", change=timeout)
        elif (
            breaker
            and breaker.new < 5
            and call.blocked > 20
            and call.timeouts + call.refused < 6
            and call.refused > 1.5
        ):
            yield Finding(call.callee, "hasty_breaker", change=breaker)
        elif call.unseen > 30:
            yield Finding(call.callee, "expired_certificate", REFUSALS)
        elif call.gap > 1 and call.timeouts < 5 and not is_wire_odd:
            yield Finding(call.caller, "slow_dns", ("ln(avg(latency_ms))", theirs))
        elif call.kind == "provider":
            if call.refused > 6 and call.errors > 3:
                yield Finding(call.callee, "provider_quota", REFUSALS)
            elif call.slowdown > 2 and call.timeouts > 5:
                yield Finding(call.callee, "provider_slow", ("avg(latency_ms)", theirs))
            elif call.errors > 5:
                yield Finding(call.callee, "provider_errors", ("avg(error_pct)", theirs))


def _in_services(survey: Survey) -> Iterator[Finding]:
    answered_badly = {call.callee for call in survey.calls if call.over_peers > 12}
    has_noisy_host = any(row.kind == "noisy_neighbour" for row in survey.places)
    for row in survey.services:
        name, mine = row.service, "metrics WHERE service = '{it}'"
        if setting := _setting_at_fault(row, survey):
            yield Finding(name, setting[0], change=survey.change(name, setting[1]))
        elif row.kind == "job":
            if row.load > 3:
                yield Finding(name, "runaway_job", ("sum(rps)", mine))
        elif row.disk > 97:
            yield Finding(name, "disk_full", ("max(disk_pct)", mine))
        elif row.memory > 86:
            yield Finding(name, "memory_leak", MEMORY)
        elif row.rejected and row.idle > 30:
            yield Finding(name, "connection_leak", ("max(pool_pct)", mine))
        elif row.own_errors > 3 and name not in answered_badly:
            yield Finding(name, _failing(row, survey), ERRORS)
        elif kind := _slowed(row, survey):
            if kind in ("blocking_code", "lock_contention"):
                yield Finding(name, kind, SLOWNESS)
            elif not has_noisy_host:
                yield Finding(name, kind, COST)


def _slowed(row: Row, survey: Survey) -> str | None:
    """Slowness is a cause only if it costs the callers something."""
    timeouts = max((call.timeouts for call in survey.calls if call.callee == row.service), default=0)
    if timeouts < 5 and not row.rejected and row.added_ms < 0.2 * row.objective_ms:
        return None
    is_costlier = row.cost / survey.cut(row.service, "cpu_millicores") > 1.4
    waits = row.own_slowdown > 1.5 and row.cpu < SATURATED
    if row.kind == "database":
        return "table_bloat" if is_costlier else "lock_contention" if waits else None
    if row.kind == "service" and survey.releases(row.service):
        return "cpu_regression" if is_costlier else "blocking_code" if waits else None
    return None


def _setting_at_fault(row: Row, survey: Survey) -> tuple[str, str] | None:
    """A cut is to blame if its limit is reached at the usual load and speed."""
    limit, cap, sticky = (
        survey.change(row.service, name) for name in ("rate_limit_rps", "max_replicas", "affinity_pct")
    )
    pool = survey.change(row.service, "pool_size")
    usual_workers = row.rps / row.load * row.usual_ms / 1000 / row.replicas if row.load else 0
    memory_cut, is_busy = survey.cut(row.service, "memory_mb"), row.cpu > SATURATED
    tests = {
        ("low_rate_limit", "rate_limit_rps"): limit
        and row.rejected
        and row.rps > 0.8 * limit.new
        and row.load < 2,
        ("small_pool", "pool_size"): pool and row.pool > 95 and pool.new < 2.5 * usual_workers + 1,
        ("low_memory_limit", "memory_mb"): row.memory > 86
        and memory_cut > 1
        and row.memory_growth < 1.05 * memory_cut,
        ("replica_cap", "max_replicas"): cap and (is_busy or row.rejected) and cap.new < 3,
        ("sticky_balancing", "affinity_pct"): sticky and is_busy and sticky.new >= 50,
        ("low_cpu_limit", "cpu_millicores"): is_busy
        and row.load < 1.4
        and 1 < row.cost < 1.35 * survey.cut(row.service, "cpu_millicores")
        and survey.change(row.service, "cpu_millicores"),
    }
    return next((found for found, holds in tests.items() if holds), None)


def _failing(row: Row, survey: Survey) -> str:
    if row.spread > 2 * row.own_errors:
        has_canary = any(r.kind == "canary" and r.minute > HOUR_BEFORE for r in survey.releases(row.service))
        return "bad_canary" if has_canary else "stuck_replica"
    return {"cache": "poisoned_cache", "database": "corrupt_records"}.get(row.kind, "failing_release")


def _overloads(survey: Survey, known: list[Finding]) -> Iterator[Finding]:
    """A cold cache or a storm of retries follows from much else, so these come last."""
    blamed = {finding.component for finding in known}
    adds_load = any(f.kind in ("tenant_flood", "runaway_job", "query_loop", "noisy_neighbour") for f in known)
    cold = [row for row in survey.services if row.hits_lost]
    cold.sort(key=lambda row: -row.hits_lost)
    for row in cold:
        ttl = survey.change(row.service, "ttl_s")
        if row.usual_misses * survey.cut(row.service, "ttl_s") > 15:
            yield Finding(row.service, "short_ttl", change=ttl)
        elif (
            row.hits_lost > 10
            and not adds_load
            and blamed.isdisjoint(c.callee for c in survey.calls if c.caller == row.service)
        ):
            yield Finding(row.service, "cold_cache", MISSES)
    retried = {call.callee for call in survey.calls if call.tries > 1.3}
    for row in survey.services:
        if row.service in retried and row.cpu > 90 and not cold and not known:
            yield Finding(row.service, "retry_storm", SLOWNESS)
