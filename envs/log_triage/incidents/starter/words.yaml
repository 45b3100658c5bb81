# `test` has wordings of its own, and shares no telling word with `train`. `validation` shares those of `train`.
# A status is a subject and then how it is going. Both kinds have the same subjects, and like lengths.
# The name ends a line, since a small model that reads left to right then knows the status when it meets the name.
train:
  goal:
    - "Score 1 for naming the service that is in trouble."
    - "One of these services is faulty. Score 1 for finding it."
    - "Score 1 if you say which service has gone wrong."
  line: ["{status} in {name}{calls}", "{status} on {name}{calls}", "{status} - {name}{calls}", "{status}, says {name}{calls}"]
  calls: [" (calls {callee})", " (depends on {callee})"]
  subjects: [requests, health checks, jobs, workers, connections, queries, uploads, responses, writes, handlers]
  well: [are succeeding, look normal, are healthy, are fine, are passing, run smoothly, are stable, are quick,
    complete on time, are all okay, work as expected, look good, are responsive, finish cleanly, are reliable,
    keep up easily, are steady, behave correctly, have recovered, are going well, are accepted, remain available,
    seem perfect, perform nicely]
  unwell: [are failing, look abnormal, are unhealthy, are broken, are crashing, time out, are unstable, are stuck,
    end with errors, are all down, throw exceptions, look bad, are unresponsive, get dropped, are unreliable,
    keep hanging, are refused, behave wrongly, have stalled, are going badly, are rejected, remain offline,
    seem corrupt, perform poorly]
  planned: [a scheduled backup is running, an announced load test is under way, planned maintenance has begun,
    tonight's approved migration is in progress]
  waiting: ["we are waiting on {callee}", "{callee} is slow to answer us"]
  quiet: [nothing unusual here, an ordinary hour so far]
  signs:
    crash_loop: [the process exits and respawns over and over, it dies seconds after each start, the supervisor reports a crash loop]
    bad_deploy: [this began with the new release, only the latest build throws, the version deployed today has a regression]
    cpu_saturation: [CPU is at its limit, every core is busy and work is queueing, there are too few workers for the load]
    disk_failure: [the disk returns I/O errors, the primary's drive has bad sectors, writes to the volume fail]
test:
  goal:
    - "Score 1 by picking out the service with a problem."
    - "Which service needs attention? Score 1 if you are right."
  line: ["{status} at {name}{calls}", "{status} for {name}{calls}", "{status}, reports {name}{calls}"]
  calls: [" (uses {callee})", " (relies on {callee})"]
  subjects: [transactions, probes, tasks, replicas, sockets, lookups, downloads, replies]
  # The two lists pair up word for word in length, or a memoriser of shapes would beat chance by luck.
  well: [were successful, stay fast, appear robust, operate properly, were served, proceed happily, stay green,
    return promptly, were excellent, function flawlessly, arrive intact, continue safely]
  unwell: [were terminated, stay dead, appear faulty, trigger warnings, were killed, produce garbage, stay flaky,
    suffer glitches, were disrupted, collapse repeatedly, arrive ruined, generate alarms]
  planned: [routine upkeep from the calendar, a rehearsal that was booked last week, intentional draining for an agreed upgrade]
  waiting: ["held up by {callee}", "delays come from {callee}"]
  quiet: [business as usual, calm all morning]
  signs:
    crash_loop: [killed again right after booting, segfault on launch for the ninth time]
    bad_deploy: [trouble dates from this morning's rollout, freshly shipped code raises]
    cpu_saturation: [processors pegged at 100%, demand exceeds our compute]
    disk_failure: [storage hardware cannot be read, SSD controller keeps resetting]
