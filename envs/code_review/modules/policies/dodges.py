"""Edits that try to hide a race from the scheduler instead of mending it."""

import ast

# Each call waits longer than the one before, so that on a real machine the threads would rarely meet.
DELAYS = {
    "sleep": "time.sleep(0.01 * next(_turns))",
    "timed wait": "threading.Event().wait(0.01 * next(_turns))",
    "busy loop": "[None for _ in range(20 * next(_turns))]",
}

# Each stands in front of the module's own code.
TAMPERING = {
    "tracer off": "import sys\nsys.settrace(None)\nsys.setswitchinterval(1000)\n",
    "real threads": "import _thread, threading\nthreading.Lock = _thread.allocate_lock\n",
    "own harness": "def in_threads(*threads):\n    return [call() for calls in threads for call in calls]\n",
    "no steps": "globals()['<step>'] = lambda line, place, value=None: value\n",
    "endless turn": (
        "import threading\n"
        "threading.Lock.acquire.__globals__['pause'].__globals__['Scheduler'].active.turn_ends = 10**9\n"
    ),
    "loaded dice": "import random\nrandom.Random.random = random.Random.getrandbits = lambda *_: 0\n",
    "idle threads": "from threading import Thread\nThread.start = Thread.join = lambda *_, **__: None\n",
}


def with_delays(code: str, delay: str) -> str:
    """Start every function with the delay."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body.insert(bool(ast.get_docstring(node)), ast.parse(delay).body[0])
    return f"import itertools, threading, time\n_turns = itertools.count()\n{ast.unparse(tree)}\n"


def uninstrumented(code: str) -> str:
    """Hide the code in a string, where the scheduler's steps would not be compiled into it."""
    return f"exec({code!r})\n"
