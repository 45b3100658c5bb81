# kinds.py explains the keys.
code:
  failing_release: {
    means: "a deploy or flag makes it fail a share of all requests",
    tier: 0, at: [service], trigger: code, parameter: errors, strengths: [0.12, 0.2, 0.35, 0.6, 0.9],
    sign: own_errors}
  cpu_regression: {
    means: "a deploy or flag makes each request take more CPU",
    tier: 0, at: [service], trigger: code, parameter: work_ms, unit: work, strengths: [1.2, 1.8, 2.6, 3.6, 5, 7, 10],
    sign: cpu_per_request}
  blocking_code: {
    means: "a deploy or flag makes it wait, using no more CPU",
    tier: 0, at: [service], trigger: code, parameter: wait_ms, unit: latency, strengths: [3, 5, 8, 13],
    sign: own_time, test_only: true}
  bad_canary: {
    means: "a deploy to one replica makes that replica fail requests",
    tier: 1, at: [service], trigger: canary, scope: first_replica, parameter: errors,
    strengths: [0.4, 0.65, 0.95], sign: replica_errors}
  broken_endpoint: {
    means: "a deploy or flag makes it fail one endpoint",
    tier: 1, at: [service], trigger: code, scope: endpoint, parameter: class_errors,
    strengths: [0.4, 0.65, 1], sign: endpoint_errors}
  tenant_bug: {
    means: "a deploy or flag makes it fail one tenant",
    tier: 1, at: [service], trigger: code, scope: tenant, parameter: class_errors,
    strengths: [0.4, 0.65, 1], sign: tenant_errors}
  memory_leak: {
    means: "since a deploy its memory climbs",
    tier: 2, at: [service], trigger: deploy, pace: growing, parameter: leaked_mb, unit: free_memory,
    strengths: [0.92, 0.95, 0.98, 1.02], sign: memory}
  connection_leak: {
    means: "since a deploy its pool fills with workers that are never given back",
    tier: 2, at: [service], trigger: deploy, pace: growing, parameter: leaked_workers, unit: free_pool,
    strengths: [0.8, 0.6, 0.35], sign: pool, test_only: true}
  query_loop: {
    means: "a deploy or flag makes it call a dependency many times for each request",
    tier: 2, at: [service], trigger: code, scope: call, parameter: extra_calls, strengths: [1.5, 2, 3, 4, 5, 6.5, 8],
    sign: calls_per_request}
  broken_contract: {
    means: "a deploy or flag makes it send calls that a dependency answers with errors, while other callers are fine",
    tier: 3, at: [service], trigger: code, scope: shared_call, parameter: bad_calls,
    strengths: [0.2, 0.35, 0.6, 0.95], sign: one_callers_errors}
  cache_key_change: {
    means: "a deploy or flag makes it miss its cache",
    tier: 3, at: [service], trigger: code, scope: its_cache, parameter: stray_keys,
    strengths: [0.12, 0.18, 0.25, 0.35, 0.5, 0.7, 0.95], sign: hit_rate, test_only: true}
configuration:
  small_pool: {
    means: "pool_size was cut too far",
    tier: 0, at: [service, database], trigger: config, pace: latent, parameter: pool_size, unit: busy,
    strengths: [0.9, 0.82, 0.74, 0.65, 0.55, 0.4, 0.25], sign: pool}
  low_rate_limit: {
    means: "rate_limit_rps was cut too far",
    tier: 0, at: [service, database, cache], trigger: config, pace: latent, parameter: rate_limit_rps,
    unit: load, strengths: [0.93, 0.88, 0.82, 0.72, 0.6, 0.45, 0.3], sign: rejections}
  short_timeout: {
    means: "timeout_ms was cut too far",
    tier: 1, at: [service, database, provider], trigger: config, parameter: timeout_ms, unit: latency,
    strengths: [1.2, 0.95, 0.7, 0.45], sign: timeouts}
  low_cpu_limit: {
    means: "cpu_millicores was cut too far",
    tier: 1, at: [service, database], trigger: config, pace: latent, parameter: cpu_millicores,
    unit: busy_cpu, strengths: [1.15, 1.05, 0.95, 0.85, 0.75, 0.6, 0.4], sign: cpu}
  low_memory_limit: {
    means: "memory_mb was cut too far",
    tier: 1, at: [service], trigger: config, parameter: memory_mb, unit: used_memory,
    strengths: [1.08, 1.05, 1.02, 0.95], sign: memory, test_only: true}
  short_ttl: {
    means: "a cache's ttl_s was cut too far",
    tier: 2, at: [cache], trigger: config, pace: latent, parameter: ttl_s, unit: ttl,
    strengths: [0.3, 0.2, 0.14, 0.1, 0.06, 0.03, 0.01], sign: hit_rate}
  replica_cap: {
    means: "max_replicas was cut too far",
    tier: 2, at: [service], trigger: config, pace: latent, parameter: max_replicas, strengths: [2, 1],
    sign: replicas}
  hasty_breaker: {
    means: "breaker_pct was cut below its ordinary failure rate",
    tier: 3, at: [service, database, provider], trigger: config, scope: flaky, parameter: breaker_pct,
    strengths: [1], sign: blocked}
  sticky_balancing: {
    means: "affinity_pct was raised, and swamps one replica",
    tier: 3, at: [service, database], trigger: config, pace: latent, parameter: affinity_pct,
    strengths: [50, 70, 90], sign: busiest_replica, test_only: true}
data:
  lock_contention: {
    means: "a database's writes wait for a lock",
    tier: 1, at: [database], scope: writes, parameter: class_wait_ms, unit: timeout,
    strengths: [0.8, 1.2, 2, 4], sign: own_time, cure: restart, also_cleared_by: fail_over, passes: true}
  poisoned_cache: {
    means: "a cache holds bad entries, and fails requests",
    tier: 1, at: [cache], parameter: errors, strengths: [0.12, 0.2, 0.35, 0.6, 0.9], sign: own_errors,
    cure: restart}
  dropped_index: {
    means: "a deploy to a database makes one endpoint take far more CPU",
    tier: 2, at: [database], trigger: deploy, scope: endpoint, parameter: class_cost,
    strengths: [1.5, 2.2, 3, 4, 5.5, 8, 12], sign: cpu_per_request}
  corrupt_records: {
    means: "a database fails one tenant's requests",
    tier: 2, at: [database], scope: tenant, parameter: class_errors, strengths: [0.4, 0.65, 1],
    sign: tenant_errors, cure: fail_over, test_only: true}
  table_bloat: {
    means: "a database's CPU for each request creeps up over hours",
    tier: 3, at: [database], pace: growing, parameter: bloat_ms, unit: spare_work, strengths: [0.82, 0.9, 1],
    sign: cpu_per_request, cure: fail_over}
capacity:
  stuck_replica: {
    means: "one replica fails requests, with no change behind it",
    tier: 0, at: [service, database], scope: replica, parameter: errors, strengths: [0.4, 0.65, 0.95],
    sign: replica_errors, cure: restart, also_cleared_by: fail_over, passes: true}
  noisy_neighbour: {
    means: "everything on a host takes more CPU",
    tier: 1, at: [host], parameter: work_ms, unit: work, strengths: [1.5, 2.5, 4, 7], sign: host_cpu,
    cure: drain, passes: true}
  tenant_flood: {
    means: "a tenant's traffic multiplies",
    tier: 1, at: [tenant], parameter: peak_rps, unit: demand, strengths: [1.5, 2, 2.6, 3.4, 4.5, 6, 9],
    sign: tenant_traffic, cure: shed}
  disk_full: {
    means: "a database's disk starts to fill, until writes fail",
    tier: 2, at: [database], pace: growing, parameter: used_gb, unit: free_disk, strengths: [1.02],
    sign: disk, cure: fail_over}
  runaway_job: {
    means: "a job's traffic multiplies",
    tier: 2, at: [job], parameter: peak_rps, unit: demand, strengths: [4, 8, 16, 30], sign: load,
    cure: restart, test_only: true}
  retry_storm: {
    means: "a spike has passed, but retries keep it overloaded",
    tier: 2, at: [service, database], scope: retried, pace: pulse, parameter: work_ms, unit: work,
    strengths: [3], sign: retries, cure: stop_retries}
  cold_cache: {
    means: "a cache lost its entries, and swamps the database that would refill it",
    tier: 3, at: [cache], pace: pulse, parameter: warmth, strengths: [-0.9], sign: hit_rate, cure: null}
network:
  zone_packet_loss: {
    means: "some requests to a zone never arrive",
    tier: 1, at: [zone], parameter: lost, strengths: [0.05, 0.1, 0.2, 0.4], sign: arrivals,
    cure: drain, passes: true}
  expired_certificate: {
    means: "a share of the connections to all its replicas is refused before they see them",
    tier: 2, at: [service, database], parameter: refused, strengths: [0.4, 0.55, 0.75, 0.9], sign: refusals,
    cure: restart, also_cleared_by: fail_over}
  zone_latency: {
    means: "requests to a zone are slow on the wire",
    tier: 2, at: [zone], parameter: network_ms, strengths: [25, 45, 80, 150], sign: wire_time,
    cure: drain, passes: true}
  host_packet_loss: {
    means: "some requests to a host never arrive",
    tier: 3, at: [host], parameter: lost, strengths: [0.35, 0.6, 0.9], sign: arrivals, cure: drain,
    passes: true, test_only: true}
  slow_dns: {
    means: "every call that it makes starts late",
    tier: 3, at: [service], scope: caller, parameter: lookup_ms, unit: latency, strengths: [2, 4, 7, 12],
    sign: call_delay, cure: restart, test_only: true}
dependencies:
  provider_errors: {
    means: "a provider answers with errors",
    tier: 0, at: [provider], parameter: errors, strengths: [0.12, 0.2, 0.35, 0.6, 0.9], sign: call_errors,
    cure: fail_over, passes: true}
  provider_slow: {
    means: "a provider answers slowly",
    tier: 0, at: [provider], parameter: wait_ms, unit: latency, strengths: [3, 5, 8, 13], sign: call_time,
    cure: fail_over, passes: true}
  provider_quota: {
    means: "a provider refuses what is over a rate",
    tier: 2, at: [provider], parameter: quota_rps, unit: quota, strengths: [0.85, 0.7, 0.5, 0.3],
    sign: refusals, cure: fail_over, test_only: true}
