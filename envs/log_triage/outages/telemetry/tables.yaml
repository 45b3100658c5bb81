# Each table's key comes first. The briefing prints all of this.
metrics:
  key: minute, service, replica
  columns: minute, service, replica, zone, host, version, rps, error_pct, rejected_pct, latency_ms, cpu_pct,
    memory_pct, pool_pct, hit_pct, disk_pct
  about: Each replica's own view. rps is what it served, and rejected_pct what reached it but found no CPU, worker or
    allowance. Errors and latency include those of the calls that it waits for. Providers export none, and some rows
    are lost.
calls:
  key: minute, caller, callee
  columns: minute, caller, callee, rps, error_pct, latency_ms, blocked_pct, attempts_rps, timeout_pct, refused_pct
  about: The caller's view, after retries. blocked_pct is what a breaker stopped. The last two are shares of the
    attempts, and refused_pct includes the rejected.
traffic:
  key: minute, gateway, tenant, endpoint
  columns: minute, gateway, tenant, endpoint, rps, error_pct, slow_pct, latency_ms
  about: Requests from outside. Each keeps its tenant and endpoint through every call.
spans:
  key: span_id
  columns: span_id, minute, trace_id, parent_id, caller, service, replica, zone, host, tenant, endpoint, attempt,
    status, duration_ms, client_ms
  about: Sampled traces, a row for each attempt, denser from minute -60. status is ok, error, timeout, rejected,
    refused or blocked. duration_ms is the server's, and client_ms the caller's.
logs:
  key: line_id
  columns: line_id, minute, service, replica, level, tenant, endpoint, message
  about: Sampled lines. level is INFO, WARN or ERROR.
changes:
  key: id
  columns: id, minute, kind, service, setting, old, new, note
  about: Those before the page. kind is deploy, canary (to replica 0), flag or config.
services:
  key: service
  columns: service, kind, objective_ms, max_replicas, cpu_millicores, memory_mb, pool_size, rate_limit_rps,
    affinity_pct, timeout_ms, retries, breaker_pct, ttl_s, disk_gb
  about: Current settings. kind is gateway, job, service, cache, database or provider. CPU, memory and pool are for
    each replica. timeout_ms, retries and breaker_pct govern calls to the service, and only an unanswered attempt is
    retried. A breaker blocks up to 70% of calls while over breaker_pct of attempts go unanswered. Replicas follow CPU, up to max_replicas.
dependencies:
  key: caller, callee
  columns: caller, callee, waits
  about: waits is 0 where the caller neither waits for the answer nor fails with it. A cache calls its database on a miss.
