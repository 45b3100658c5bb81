"""What the caller, the fork server and a child say to each other.

A request is the JSON array `[kind, arguments]`. The reply is READY, written before any submitted code is
read, and then one JSON object per line, each sent at once so that it survives a kill.
"""

import json
import os
import struct

CHANNEL = 3  # The child's descriptor.
READY = b"ready\n"

# The server's report on a child: its exit code (or minus the signal), and its CPU seconds.
ENDING = struct.Struct("id")
OUT_OF_MEMORY = 112
NOT_FORKED = 256  # Beyond what a process can exit with.

TREE, TEMPORARY = "repository", "tmp"  # The two folders of a scratch copy.

IN_THREADS = "in_threads"  # A case that calls this runs under the scheduler.

TIMES_OUT = "times out"
DEADLOCKS = "deadlocks"
OUT_OF_TIME = "it used too much CPU time"
TOO_MUCH_MEMORY = "it used too much memory"
TOO_MUCH_DISK = "it used too much disk"
CRASHED = "it crashed the interpreter"


def send(kind: str, **fields: object) -> None:
    """Write one message from a child to the caller."""
    line = json.dumps({"kind": kind, **fields}, ensure_ascii=False) + "\n"
    unsent = line.encode(errors="replace")  # A lone surrogate is not valid JSON.
    while unsent:
        unsent = unsent[os.write(CHANNEL, unsent) :]
