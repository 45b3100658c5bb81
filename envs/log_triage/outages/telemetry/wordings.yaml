chatter:
  always: [
    "request done in {ms} ms", "health check passed", "flushed {count} metrics", "configuration reloaded",
    "opened {count} connections", "access token renewed",
  ]
  test_only: ["answered 200 after {ms} ms", "heartbeat sent", "rotated the log file"]
# Some services log these all day, and no request fails.
nuisance:
  always: [
    "could not export {count} spans", "client closed the connection", "deprecated field in the request",
    "lease renewal failed, trying again", "connection pool resized after an error", "cannot parse a header",
  ]
  test_only: ["clock skew of {count} ms", "certificate watcher restarted", "slow disk flush: {ms} ms"]
failed:
  always: [
    "request failed with status 500", "unhandled exception in the handler", "internal error after {ms} ms",
    "could not complete the request", "unexpected state, giving up",
  ]
  test_only: ["handler returned INTERNAL", "aborting the request"]
rejected:
  always: ["request rejected with status 503", "not accepting the request", "turned away {count} requests"]
  test_only: ["answered UNAVAILABLE without starting", "admission denied"]
call_failed:
  always: ["call to {callee} failed", "{callee} gave no usable answer", "error from {callee}"]
  test_only: ["upstream {callee} did not succeed", "giving up on {callee}"]
call_timed_out:
  always: ["no answer from {callee} in {timeout} ms", "call to {callee} timed out"]
  test_only: ["deadline of {timeout} ms passed while waiting for {callee}"]
call_refused:
  always: ["{callee} did not take the call", "attempt on {callee} failed at once"]
  test_only: ["{callee} is unavailable"]
