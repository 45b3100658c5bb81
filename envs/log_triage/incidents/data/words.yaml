gateways:
  revenue: [checkout, pay, store, booking, billing]
  customer: [web, mobile, app, portal, help]
  internal: [admin, staff, ops, reports, backoffice]
domains: [cart, order, user, search, stock, price, tax, mail, image, review, ledger, coupon, ship, feed, geo, chat,
  fraud, quota, audit, session, catalog, invoice, profile, rating, media, token, refund, wallet, promo, notify,
  export, plan, route, asset, team, badge]
suffixes:
  gateway: [gw, edge]
  service: [api, svc, app]
  database: [db, sql]
  cache: [cache, redis]
  queue: [queue, bus]
tables: [orders, events, users, items, payments, sessions]

# Blanks that are facts about a service, each with the blank that it is first drawn as.
facts:
  steady: {version: v, old_pods: n, heap: pct, pid: big, server_pid: n, hot_table: table, disk: n,
    old_workers: big, revision: hex, certificate_days: big}
  rising: {respawns: big, leaked: big, checkout_wait: big, bad_sectors: big}

# How each style of service wraps a message, and words a request that went well, was slow, or failed.
styles:
  access:
    kinds: [gateway]
    wrap: "{message}"
    ok: ["GET /v{n}/{table} 200", "POST /{table} 201"]
    slow: ["GET /{table} 200 slow upstream={callee}", "POST /{table} 200 waited on {callee}"]
    timeout: ["GET /{table} 504 upstream={callee}", "POST /{table} 504 upstream {callee} timed out"]
    failed: ["GET /{table} 502 upstream={callee}", "POST /{table} 503 from {callee}"]
  logfmt:
    kinds: [service, queue]
    wrap: 'msg="{message}"'
    ok: ["handled", "request complete"]
    slow: ["slow reply from {callee}", "most of the time went to {callee}"]
    timeout: ["context deadline exceeded calling {callee}", "gave up waiting for {callee}"]
    failed: ["call to {callee} failed", "rpc error from {callee}: unavailable"]
  json:
    kinds: [service]
    wrap: '{{"msg":"{message}"}}'
    ok: ["done", "served"]
    slow: ["{callee} answered late", "waiting on {callee} dominates"]
    timeout: ["ETIMEDOUT {callee}", "socket hang up: {callee}"]
    failed: ["ECONNRESET {callee}", "bad status from {callee}"]
  java:
    kinds: [service, queue]
    wrap: "[pool-{n}] {message}"
    ok: ["Completed OK", "Request processed"]
    slow: ["Slow call to {callee}", "{callee} is above its usual latency"]
    timeout: ["SocketTimeoutException: {callee}", "Read timed out from {callee}"]
    failed: ["RemoteException from {callee}", "Fallback failed for {callee}"]
  postgres:
    kinds: [database]
    wrap: "[{big}] {message}"
    ok: ["statement finished", "COMMIT"]
  redis:
    kinds: [cache]
    wrap: "{server_pid}:M {message}"
    ok: ["GET hit", "SET ok"]
    slow: ["fill from {callee} was slow"]
    timeout: ["fill from {callee} timed out"]
    failed: ["fill from {callee} failed"]
own_failure: ["request aborted", "could not serve the request", "internal error"]
own_delay: ["request finished late", "served after a long wait"]

# Lines that mean nothing, many of which sound like a fault.
noise:
  any:
    - [INFO, "health check passed"]
    - [INFO, "metrics flushed in {n} ms"]
    - [INFO, "settings reloaded, no changes"]
    - [WARN, "certificate expires in {certificate_days} days"]
    - [WARN, "clock is {n} ms off, corrected"]
    - [ERROR, "telemetry upload failed, will try later"]
    - [INFO, "log file rotated at {big} MB"]
    - [WARN, "DNS answer came from the second resolver"]
    - [INFO, "secrets refreshed"]
    - [ERROR, "rejected a malformed request"]
  gateway:
    - [WARN, "GET /favicon.ico 404"]
    - [ERROR, "client closed the connection early"]
    - [WARN, "one failed login, then success"]
  service:
    - [INFO, "minor GC paused {n} ms, heap at 4{n}%"]
    - [WARN, "deprecated endpoint /v1/{table} was called"]
    - [WARN, "one retry succeeded after backoff"]
    - [INFO, "pool has {n}0 idle connections"]
  database:
    - [INFO, "checkpoint complete"]
    - [WARN, "one query on {table} took {big} ms and finished"]
    - [ERROR, "duplicate key on {table}, rolled back"]
    - [INFO, "lock on {table} acquired after {n} ms"]
  cache:
    - [INFO, "evicted {big} expired keys"]
    - [INFO, "hit rate {pct}%"]
    - [WARN, "large value for {table}:{hex}"]
  queue:
    - [INFO, "consumer lag is {n} messages"]
    - [WARN, "consumer group rebalanced"]
    - [ERROR, "one message sent to the dead letter queue"]

# What explains a service that looks bad and is not.
planned_work:
  - "running an announced capacity drill; callers will see delays"
  - "planned migration {n}0% done, within its window"
  - "change {hex} is approved and its owners are watching"
  - "scheduled maintenance ends in {n}0 min; no action needed"
  - "half the replicas are drained on purpose, as announced"
  - "latency is being injected for a planned exercise"
called_off: ["planned work was called off for the incident; returning to normal"]
blip:
  - "brief network flap has ended, all peers are back"
  - "planned node drain finished; serving normally"
  - "recovered by itself after a host migration"
deploy: ["deployed {version}", "rollout of {version} finished", "now running {version}"]
