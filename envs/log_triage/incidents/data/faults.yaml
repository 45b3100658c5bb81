# kinds: where it can happen. tasks: where it appears. cures and harms: remedies on the faulty service.
# pushes_load: it also slows what the faulty service calls. signs: lines that only this fault writes.
# In a line, {n} is 2-9, {big} is 200-990, {pct} is 91-99, {hex} is an id and {table} a table.
# Any other blank is one of the facts in words.yaml.
crash_loop:
  kinds: [service]
  tasks: [single_crash]
  cures: [restart]
  harms: [scale]
  signs:
    - "worker exited with code 139, respawn {respawns} failed"
    - "stale pid file blocks startup, backing off (attempt {respawns})"
    - "supervisor: child died {n} s after start, giving up on this slot"
    - "liveness probe failed {n} times; local state is corrupt"
bad_deploy:
  kinds: [service]
  tasks: [single_crash, cascading_failure, silent_degradation]
  cures: [rollback]
  harms: [scale]
  signs:
    - "handler added in {version} takes the slow path on {pct}% of calls"
    - "pods on {version} miss deadlines; the {old_pods} still on the old build do not"
    - "NullPointerException in code first shipped with {version}"
    - "regression since rollout of {version}: serializer throws and falls back"
memory_leak:
  kinds: [service]
  tasks: [single_crash, cascading_failure, silent_degradation]
  cures: [restart]
  harms: []
  signs:
    - "heap at {heap}% after a full collection, up every hour"
    - "full GC paused {big} ms and freed {n} MB"
    - "resident memory has grown {leaked} MB since start and never falls"
    - "allocation stalled: old generation is {heap}% full"
exhausted_pool:
  kinds: [service, database]
  tasks: [single_crash, cascading_failure, silent_degradation]
  cures: [scale]
  harms: [restart]
  signs:
    - "no free connection after {big} ms, {big} waiting"
    - "pool at its maximum; every slot is in honest use"
    - "too many clients already, {big} queued for a slot"
    - "connection checkout wait is {checkout_wait} ms and rising"
slow_query:
  kinds: [database]
  tasks: [cascading_failure, silent_degradation]
  cures: [kill-query]
  harms: [failover]
  signs:
    - "pid {pid} has been scanning all of {hot_table} for {n}0 min"
    - "one ad hoc SELECT on {hot_table} is using {pct}% of reads"
    - "sort for pid {pid} spilled {n} GB and is still running"
    - "buffer pool is being evicted by an unindexed join on {hot_table}"
lock_contention:
  kinds: [database]
  tasks: [cascading_failure, silent_degradation]
  cures: [kill-query]
  harms: [scale]
  signs:
    - "{big} sessions wait for a lock on {hot_table} held by pid {pid}"
    - "still waiting for ShareLock after {big} ms"
    - "transaction {hex} idle for {n}0 min while holding row locks"
    - "UPDATE on {hot_table} blocked behind an uncommitted transaction"
disk_failure:
  kinds: [database, queue]
  tasks: [single_crash, cascading_failure, silent_degradation]
  cures: [failover]
  harms: [restart]
  signs:
    - "fsync took {big} ms on the primary; the standby is healthy"
    - "I/O error on /dev/nvme{disk}n1, sector retried"
    - "SMART reports {bad_sectors} reallocated sectors and counting"
    - "write to the log volume stalled, controller reset"
poisoned_cache:
  kinds: [cache]
  tasks: [single_crash, cascading_failure, silent_degradation]
  cures: [flush-cache]
  harms: [scale]
  signs:
    - "checksum mismatch on key {table}:{hex}, served anyway"
    - "{big} entries cannot be decoded and have no expiry"
    - "stored value for {table}:{hex} is truncated"
    - "clients keep rejecting the same cached payloads"
cache_stampede:
  kinds: [cache]
  tasks: [cascading_failure, silent_degradation]
  cures: [throttle]
  harms: [flush-cache, restart]
  pushes_load: true
  signs:
    - "{big} clients are rebuilding the same expired key"
    - "hot keys expired together; miss rate {pct}%"
    - "{big} duplicate fills in flight for {table}:{hex}"
    - "every miss goes to the origin at once, no coalescing"
queue_backlog:
  kinds: [queue]
  tasks: [cascading_failure, silent_degradation]
  cures: [scale]
  harms: [restart]
  signs:
    - "consumer lag is {big}k messages and growing"
    - "publish rate is {n}x the rate of acknowledgement"
    - "oldest unacknowledged message is {n}0 min old"
    - "depth above the high watermark, slowing publishers"
cpu_saturation:
  kinds: [service, cache]
  tasks: [cascading_failure, silent_degradation]
  cures: [scale]
  harms: [restart]
  signs:
    - "CPU at {pct}% on every replica under ordinary organic traffic"
    - "cgroup quota exceeded in {pct}% of periods"
    - "event loop is {big} ms behind, no core is idle"
    - "run queue is {n}0 deep on {n} cores"
retry_storm:
  kinds: [service]
  tasks: [cascading_failure, silent_degradation]
  cures: [throttle]
  harms: [scale]
  pushes_load: true
  signs:
    - "{pct}% of outbound calls are retries"
    - "attempt {n}0 for the same request, with no backoff"
    - "sending {n}x more calls than it receives"
    - "retry budget overdrawn; resending at once"
bad_config:
  kinds: [service, cache, queue]
  tasks: [single_crash, cascading_failure, silent_degradation]
  cures: [revert-config]
  harms: [restart]
  signs:
    - "max_workers went from {old_workers} to 1 in settings revision {revision}"
    - "flag change {revision} points at a host that does not resolve"
    - "since the last settings reload, keepalive is off"
    - "new value of buffer_size is below the working minimum"
credential_stuffing:
  kinds: [service]
  tasks: [cascading_failure, silent_degradation]
  cures: [block]
  harms: [scale]
  pushes_load: true
  team: security-team
  signs:
    - "{big} failed logins a second from one network"
    - "one client has tried {big} different accounts"
    - "{pct}% of traffic shares a forged user agent"
    - "password guesses match a leaked list"
