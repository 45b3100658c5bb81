# What shows each kind of fault: `value`, in the `rows` of a table, for each `by`. :it is the faulty component.
own_errors: {value: error_pct, rows: "metrics WHERE service = :it"}
replica_errors: {value: error_pct, by: replica, rows: "metrics WHERE service = :it"}
endpoint_errors: {value: "level = 'ERROR'", by: endpoint, rows: "logs WHERE service = :it", counted: true}
tenant_errors: {value: "level = 'ERROR'", by: tenant, rows: "logs WHERE service = :it", counted: true}
cpu_per_request: {value: 1000 * cpu_pct / rps, rows: "metrics WHERE service = :it"}
host_cpu: {value: 1000 * cpu_pct / rps, by: service, rows: "metrics WHERE host = :it"}
own_time:
  value: >-
    latency_ms - (SELECT total(c.rps * c.latency_ms) FROM calls c JOIN dependencies USING (caller, callee)
    WHERE c.minute = m.minute AND caller = :it AND waits) / served
  rows: >-
    (SELECT minute, sum(rps) AS served, sum(rps * latency_ms) / sum(rps) AS latency_ms FROM metrics
    WHERE service = :it GROUP BY minute) m
memory: {value: memory_pct, rows: "metrics WHERE service = :it"}
pool: {value: pool_pct, rows: "metrics WHERE service = :it"}
cpu: {value: cpu_pct, rows: "metrics WHERE service = :it"}
disk: {value: disk_pct, rows: "metrics WHERE service = :it"}
load: {value: rps, rows: "metrics WHERE service = :it"}
rejections: {value: rejected_pct, rows: "metrics WHERE service = :it"}
busiest_replica: {value: rps, by: replica, rows: "metrics WHERE service = :it"}
replicas: {value: replicas, rows: "(SELECT minute, count(*) AS replicas FROM metrics WHERE service = :it GROUP BY minute)"}
hit_rate: {value: 100 - hit_pct, rows: "metrics WHERE service = :partner"}
calls_per_request:
  value: rps / (SELECT sum(m.rps) FROM metrics m WHERE m.minute = calls.minute AND service = :it)
  by: callee
  rows: calls WHERE caller = :it
one_callers_errors: {value: error_pct, by: caller, rows: "calls WHERE callee = :partner"}
call_errors: {value: error_pct, rows: "calls WHERE callee = :it"}
call_time: {value: latency_ms, rows: "calls WHERE callee = :it"}
call_delay: {value: latency_ms, by: callee, rows: "calls WHERE caller = :it"}
timeouts: {value: timeout_pct, rows: "calls WHERE callee = :it"}
refusals: {value: refused_pct, rows: "calls WHERE callee = :it"}
blocked: {value: blocked_pct, rows: "calls WHERE callee = :it"}
retries: {value: 100 * (attempts_rps / rps / (1 - blocked_pct / 100) - 1), rows: "calls WHERE callee = :it"}
tenant_traffic: {value: rps, by: tenant, rows: traffic}
wire_time: {value: client_ms - duration_ms, by: zone, rows: "spans WHERE status = 'ok' AND zone IS NOT NULL"}
arrivals:
  value: 100 * (1 - share)
  rows: >-
    (SELECT minute, zone, host, rps / (1 - rejected_pct / 100)
    / max(rps / (1 - rejected_pct / 100)) OVER (PARTITION BY minute, service) AS share FROM metrics)
    WHERE :it IN (zone, host)
