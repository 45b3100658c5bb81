# The plain verbs' queries, by title. :now is the last bucket that has ended, and :it the verb's target.
overview:
  Percent of customers' requests that failed or were slow: >
    SELECT minute, gateway, sum(rps * error_pct) / sum(rps) AS error_pct, sum(rps * slow_pct) / sum(rps) AS slow_pct
    FROM traffic WHERE minute > :now - 20 AND tenant != 'loadtest' GROUP BY minute, gateway
  The 12 services that changed most as their callers see them, at minute -60 and now: >
    WITH seen AS (
      SELECT minute, callee, sum(rps) AS rps, sum(rps * error_pct) / sum(rps) AS errors,
        sum(rps * latency_ms) / sum(rps) AS ms
      FROM calls WHERE minute IN (-60, :now) GROUP BY minute, callee)
    SELECT callee AS service, kind, a.errors AS error_pct_then, b.errors AS error_pct_now, a.ms AS ms_then,
      b.ms AS ms_now, a.rps AS rps_then, b.rps AS rps_now,
      (SELECT group_concat(d.callee, ' ') FROM dependencies d WHERE d.caller = a.callee AND waits) AS waits_for
    FROM seen a JOIN seen b USING (callee) JOIN services ON service = callee WHERE a.minute = -60 AND b.minute = :now
    ORDER BY abs(b.errors - a.errors) / 10 + abs(ln((b.ms + 1) / (a.ms + 1))) DESC, callee LIMIT 12
inspect:
  Its replicas together: >
    SELECT minute, count(*) AS replicas, sum(rps) AS rps, avg(error_pct) AS error_pct, avg(rejected_pct) AS rejected_pct,
      avg(latency_ms) AS latency_ms, avg(cpu_pct) AS cpu_pct, avg(memory_pct) AS memory_pct, avg(pool_pct) AS pool_pct,
      avg(hit_pct) AS hit_pct, avg(disk_pct) AS disk_pct
    FROM metrics WHERE service = :it AND (minute > :now - 50 OR minute % 60 = 0) GROUP BY minute
  Each replica, last seen: >
    SELECT replica, zone, host, version, rps, error_pct, rejected_pct, latency_ms, cpu_pct FROM metrics
    WHERE service = :it AND minute = (SELECT max(minute) FROM metrics WHERE service = :it)
  Calls to it: >
    SELECT minute, sum(rps) AS rps, sum(rps * error_pct) / sum(rps) AS error_pct,
      sum(rps * latency_ms) / sum(rps) AS latency_ms, avg(timeout_pct) AS timeout_pct, avg(refused_pct) AS refused_pct
    FROM calls WHERE callee = :it AND minute > :now - 50 GROUP BY minute
  Its calls, at minute -60 and now: >
    SELECT callee, minute, rps, error_pct, latency_ms FROM calls WHERE caller = :it AND minute IN (-60, :now)
    ORDER BY callee, minute
list_changes:
  The latest 25 changes: >
    SELECT * FROM changes WHERE :it IN ('', service) ORDER BY minute DESC, id LIMIT 25
read_logs:
  Its 15 commonest lines of the last half hour: >
    SELECT level, message, count(*) AS lines, min(minute) AS first, max(minute) AS last FROM logs
    WHERE service = :it AND minute > :now - 30 GROUP BY level, message ORDER BY lines DESC, message LIMIT 15
