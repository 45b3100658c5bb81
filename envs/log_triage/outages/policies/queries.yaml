# The scripted policies' queries. "Then" is before minute -210, and "now" is from minute {a} to {b}.
reach: >-
  WITH RECURSIVE reach(service) AS (
    SELECT service FROM services WHERE kind = 'gateway'
    UNION SELECT callee FROM reach JOIN services USING (service) JOIN dependencies ON caller = service
    JOIN calls USING (caller, callee) WHERE minute = -240 AND waits AND (kind = 'cache' OR rps > (
      SELECT 0.025 * sum(rps) / count(DISTINCT gateway) FROM traffic WHERE minute = -240)))

spoiled: >-
  SELECT minute, max(everyone) AS everyone, max(customers) AS customers FROM (
    SELECT minute, sum(rps * (error_pct + slow_pct)) / sum(rps) AS everyone,
      sum(rps * (error_pct + slow_pct) * (tenant != 'loadtest')) / sum(rps * (tenant != 'loadtest')) AS customers
    FROM traffic WHERE minute >= -60 GROUP BY minute, gateway)
  GROUP BY minute

# Only services that many requests wait for, and whose own numbers are odd. "Own" is less what their calls account for.
services: >-
  {reach},
  m AS (
    SELECT service, minute, count(*) AS replicas, sum(rps) AS rps, sum(rps * error_pct) / sum(rps) AS errors,
      max(error_pct) - min(error_pct) AS spread, max(rejected_pct) AS rejected, sum(rps * latency_ms) / sum(rps) AS ms,
      max(cpu_pct) AS cpu, sum(cpu_pct) / sum(rps) AS cost, max(memory_pct) AS memory, max(pool_pct) AS pool,
      max(pool_pct - rps * latency_ms / pool_size / 10) AS idle, avg(hit_pct) AS hit, max(disk_pct) AS disk
    FROM metrics JOIN services USING (service)
    WHERE (minute < -210 OR minute BETWEEN {a} AND {b}) AND (service IN reach OR kind = 'job') GROUP BY service, minute),
  c AS (
    SELECT caller AS service, minute, total(rps * error_pct) AS failing, total(rps * latency_ms) AS waiting
    FROM calls JOIN dependencies USING (caller, callee)
    WHERE waits AND (minute < -210 OR minute BETWEEN {a} AND {b}) GROUP BY caller, minute),
  own AS (
    SELECT m.*, errors - ifnull(failing, 0) / rps AS own_errors, ms - ifnull(waiting, 0) / rps AS own_ms
    FROM m LEFT JOIN c USING (service, minute)),
  a AS (
    SELECT service, avg(rps) AS rps, avg(ms) AS ms, avg(own_ms) AS own_ms, avg(cost) AS cost, avg(memory) AS memory,
      100 - avg(hit) AS misses
    FROM own WHERE minute < -210 GROUP BY service),
  b AS (SELECT *, max(minute) FROM own WHERE minute >= -210 GROUP BY service),
  day AS (SELECT median(b.rps / a.rps) AS growth FROM a JOIN b USING (service))
  SELECT service, kind, replicas, b.rps, b.rps / a.rps / growth AS load, own_errors, spread, rejected, a.ms AS usual_ms,
    b.ms / a.ms AS slowdown, (b.own_ms - a.own_ms) / a.ms AS own_slowdown, b.own_ms - a.own_ms AS added_ms,
    (SELECT min(objective_ms) FROM services) AS objective_ms, cpu, b.cost / a.cost AS cost,
    b.memory, b.memory / a.memory AS memory_growth, pool, idle, max(0, 89 - b.hit) AS hits_lost, misses AS usual_misses, disk, cpu_millicores
  FROM a JOIN b USING (service) JOIN services USING (service), day
  WHERE own_errors > 3 OR rejected > 0 OR own_slowdown > 1.2 OR cpu > 75 OR b.memory > 86 OR hits_lost > 0
    OR (kind = 'job' AND load > 3)
  ORDER BY own_errors + rejected + 5 * own_slowdown + ifnull(hits_lost, 0) + (kind = 'job') * 100 DESC LIMIT 35

calls: >-
  {reach},
  m AS (
    SELECT service, minute, sum(rps) AS served, sum(rps * latency_ms) / sum(rps) AS ms, avg(hit_pct) AS hit,
      sum(rps / (1 - min(rejected_pct, 99.9) / 100)) AS arrived
    FROM metrics WHERE minute < -210 OR minute BETWEEN {a} AND {b} GROUP BY service, minute),
  c AS (
    SELECT calls.*, iif(above.hit IS NULL, rps / above.served, 1) AS fan, latency_ms - below.ms * attempts_rps / rps AS gap_ms,
      refused_pct - 100 * (1 - below.served / below.arrived) AS unseen
    FROM calls JOIN dependencies USING (caller, callee)
    LEFT JOIN m above ON above.service = caller AND above.minute = calls.minute
    LEFT JOIN m below ON below.service = callee AND below.minute = calls.minute
    WHERE waits AND caller IN reach AND callee IN reach AND (calls.minute < -210 OR calls.minute BETWEEN {a} AND {b})),
  a AS (SELECT caller, callee, avg(fan) AS fan, avg(latency_ms) AS ms FROM c WHERE minute < -210 GROUP BY caller, callee),
  b AS (
    SELECT caller, callee, avg(fan) AS fan, avg(error_pct) AS errors, avg(latency_ms) AS ms, avg(gap_ms) AS gap_ms,
      max(blocked_pct) AS blocked, avg(timeout_pct) AS timeouts, avg(refused_pct) AS refused, avg(unseen) AS unseen,
      avg(attempts_rps / rps / (1 - blocked_pct / 100)) AS tries,
      avg(error_pct) - min(avg(error_pct)) OVER (PARTITION BY callee) AS over_peers
    FROM c WHERE minute >= -210 GROUP BY caller, callee)
  SELECT caller, callee, kind, b.fan / a.fan AS fan, errors, over_peers, a.ms AS usual_ms, b.ms / a.ms AS slowdown,
    gap_ms / a.ms AS gap, blocked, timeouts, refused, unseen, tries
  FROM a JOIN b USING (caller, callee) JOIN services ON service = callee
  WHERE b.fan / a.fan > 1.8 OR over_peers > 8 OR gap > 1 OR blocked > 0 OR timeouts > 6 OR refused > 6
    OR (kind = 'provider' AND (errors > 5 OR slowdown > 2))
  ORDER BY (b.fan / a.fan > 1.8 OR over_peers > 8 OR gap > 1 OR kind = 'provider') DESC, timeouts + refused + blocked DESC
  LIMIT 45

# How the replicas in a zone or on a host compare with their peers elsewhere, and each tenant with the others.
places: >-
  WITH r AS (
    SELECT zone, host, arrived / max(arrived) OVER peers AS share, cost / min(cost) OVER peers AS cost
    FROM (
      SELECT *, rps / (1 - min(rejected_pct, 99.9) / 100) AS arrived, cpu_pct / rps AS cost FROM metrics
      WHERE minute BETWEEN {a} AND {b})
    WINDOW peers AS (PARTITION BY service, minute)),
  t AS (
    SELECT tenant, avg(rps) FILTER (WHERE minute BETWEEN {a} AND {b}) / avg(rps) FILTER (WHERE minute < -210) AS growth
    FROM traffic GROUP BY tenant)
  SELECT zone AS place, 'zone_packet_loss' AS kind, 1 - median(share) AS size FROM r GROUP BY zone HAVING size > 0.03
  UNION ALL SELECT host, 'host_packet_loss', 1 - median(share) AS size FROM r GROUP BY host
    HAVING size > 0.25 AND percentile(share, 70) < 0.7
  UNION ALL SELECT host, 'noisy_neighbour', median(cost) AS size FROM r GROUP BY host HAVING size > 1.9
  UNION ALL SELECT zone, 'zone_latency', median(client_ms - duration_ms) AS size FROM spans
    WHERE minute BETWEEN {a} AND {b} AND status = 'ok' GROUP BY zone HAVING size > 8
  UNION ALL SELECT tenant, 'tenant_flood', growth / (SELECT median(growth) FROM t) AS size FROM t WHERE size > 1.8

changes: SELECT id, minute, kind, service, setting, old, new FROM changes WHERE service IN ({services})

callers: SELECT id, minute, kind, service FROM changes JOIN dependencies ON caller = service WHERE callee = '{it}'

# How much of the rise in errors at minute {a} fell on one tenant, and on one endpoint, from 0 to 1.
classes: >-
  WITH t AS (
    SELECT tenant, endpoint, avg(error_pct) FILTER (WHERE minute BETWEEN {a} AND {b})
      - avg(error_pct) FILTER (WHERE minute BETWEEN {a} - 10 AND {a} - 5) AS rise FROM traffic GROUP BY tenant, endpoint),
  tenants AS (SELECT avg(rise) AS rise FROM t GROUP BY tenant),
  endpoints AS (SELECT avg(rise) AS rise FROM t GROUP BY endpoint)
  SELECT (SELECT 1 - median(rise) / max(rise) FROM tenants) AS tenant,
    (SELECT 1 - median(rise) / max(rise) FROM endpoints) AS endpoint

series: SELECT minute, {value} AS value FROM {rows} AND minute < 0 GROUP BY minute

# What the shortcuts look at. Each gives services, the likeliest first.
loudest: SELECT service FROM logs WHERE level = 'ERROR' AND minute >= -15 GROUP BY service ORDER BY count(*) DESC
most_errors: SELECT callee AS service FROM calls WHERE minute = -5 GROUP BY callee ORDER BY avg(error_pct) DESC
slowest: >-
  SELECT callee AS service FROM calls GROUP BY callee
  ORDER BY avg(latency_ms) FILTER (WHERE minute = -5) / avg(latency_ms) FILTER (WHERE minute = -60) DESC
deepest: >-
  WITH RECURSIVE depths(service, depth) AS (
    SELECT service, 0 FROM services WHERE kind = 'gateway'
    UNION SELECT callee, depth + 1 FROM dependencies JOIN depths ON caller = service)
  SELECT service FROM depths JOIN calls ON callee = service GROUP BY service
  ORDER BY avg(error_pct) FILTER (WHERE minute = -5) > 3
    OR avg(latency_ms) FILTER (WHERE minute = -5) > 2 * avg(latency_ms) FILTER (WHERE minute = -60) DESC, max(depth) DESC
first_alerting: >-
  SELECT callee AS service FROM calls JOIN (
    SELECT caller, callee, latency_ms AS usual FROM calls WHERE minute = -240) USING (caller, callee)
  WHERE error_pct > 3 OR latency_ms > 2 * usual GROUP BY callee ORDER BY min(minute), max(error_pct) DESC
largest_z_score: >-
  WITH v AS (
    SELECT service, 1 AS metric, minute, error_pct AS x FROM metrics
    UNION ALL SELECT service, 2, minute, latency_ms FROM metrics UNION ALL SELECT service, 3, minute, cpu_pct FROM metrics
    UNION ALL SELECT callee, 4, minute, error_pct FROM calls UNION ALL SELECT callee, 5, minute, latency_ms FROM calls)
  SELECT service FROM v WHERE minute = -5 OR minute BETWEEN -120 AND -60 GROUP BY service, metric
  ORDER BY (avg(x) FILTER (WHERE minute = -5) - avg(x) FILTER (WHERE minute < -5)) / (0.01 + sqrt(abs(
    avg(x * x) FILTER (WHERE minute < -5) - pow(avg(x) FILTER (WHERE minute < -5), 2)))) DESC
latest_changes: SELECT id, minute, kind, service, setting FROM changes WHERE minute < {before} ORDER BY minute DESC
suspects: >-
  {reach}
  SELECT id, minute, kind, service, setting FROM changes WHERE service IN reach AND minute < {began} + 5
  ORDER BY minute < {began} - 5, setting = 'max_replicas' AND new > 3 OR setting = 'breaker_pct' AND new > 5
    OR setting = 'affinity_pct' AND new < 50, abs(minute - {began} - 2)
failing_zones: >-
  SELECT zone FROM spans WHERE minute >= -15 AND status != 'ok' AND zone IS NOT NULL GROUP BY zone ORDER BY count(*) DESC
about: >-
  SELECT s.kind AS service_kind, id, minute, c.kind, setting FROM services s LEFT JOIN changes c USING (service)
  WHERE service = '{it}' ORDER BY minute DESC
phrases: >-
  SELECT service, group_concat(DISTINCT message) AS said FROM logs WHERE minute = -5 AND level != 'INFO'
  GROUP BY service ORDER BY count(*) DESC LIMIT 12
