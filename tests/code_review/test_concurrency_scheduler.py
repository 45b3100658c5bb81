"""The scheduler finds what real threads could do, and its primitives behave as Python's do."""

import pytest

from code_review.sandbox import shared_sandbox

SANDBOX = shared_sandbox()

TALLY = """\
import threading
class Tally:
    def __init__(self):
        self.n, self.a, self.b = 0, threading.Lock(), threading.Lock()
    def racy(self):
        self.n += 1
    def forwards(self):
        with self.a:
            with self.b:
                self.n += 1
    def backwards(self):
        with self.b:
            with self.a:
                self.n += 1
"""

# Each body has one result under real threads too, which the test takes from Python itself.
PROGRAMS = {
    "lock": "l = Lock(); return l.acquire(), l.acquire(False), l.acquire(timeout=0.001), l.locked()",
    "free lock": "Lock().release()",
    "rlock": "l = RLock(); l.acquire(); l.acquire(); l.release(); return other(lambda: l.acquire(False))",
    "rlock owner": "l = RLock(); l.acquire(); return other(l.release)",
    "lock hand-over": "l = Lock(); l.acquire(); other(l.release); return l.locked()",
    "semaphore": "s = Semaphore(1); s.release(); return [s.acquire(False) for _ in range(3)]",
    "bounded": "BoundedSemaphore(1).release()",
    "condition unheld": "Condition().notify()",
    "early notify": "c = Condition(); c.acquire(); c.notify(); return c.wait(0.001), c.wait_for(list, 0.001)",
    "deep wait": "c = Condition(); c.acquire(); c.acquire(); "
    "Thread(target=lambda: (c.acquire(), c.notify(), c.release())).start(); return c.wait()",
    "event": "e = Event(); before = e.wait(0.001); Timer(0.001, e.set).start(); return before, e.wait()",
    "barrier": "b = Barrier(2); Thread(target=b.wait).start(); return b.wait() in (0, 1), b.broken",
    "broken barrier": "Barrier(2).wait(0.001)",
    "started twice": "t = Thread(); t.start(); t.start()",
    "joined": "t = Thread(); t.start(); t.join(); return t.is_alive(), other(get_ident) == get_ident()",
    "self join": "current_thread().join()",
    "local": "d = local(); d.x = 1; return other(lambda: hasattr(d, 'x')), d.x",
    "full": "q = Queue(1); q.put(1); q.put(2, timeout=0.001)",
    "empty": "Queue().get_nowait()",
    "priority": "q = PriorityQueue(); q.put(2); q.put(1); return q.get(), q.qsize()",
    "tasks": "q = Queue(); q.put(1); Thread(target=q.task_done).start(); q.join(); q.task_done()",
}
AROUND_A_PROGRAM = """\
from queue import *
from threading import *
def outcome(work):
    try:
        return work()
    except Exception as error:
        return type(error).__name__
def other(work):
    results = Queue()
    Thread(target=lambda: results.put(outcome(work))).start()
    return results.get()
def program():
    {}
"""


def explore(source, case):
    return SANDBOX.run_cases(source, [case]).outcomes[0]


def test_a_lost_update_is_found_and_told():
    outcome = explore(TALLY, "t = Tally()\nin_threads(t.racy(), t.racy())\nt.n")
    assert outcome.values[-1] == "2 or 1"
    assert outcome.schedules[-1].story in ("order: T1 6 | T2 6 | T1 6", "order: T2 6 | T1 6 | T2 6")


def test_locked_updates_have_one_result():
    outcome = explore(TALLY, "t = Tally()\nin_threads([t.forwards(), t.forwards()], t.forwards())\nt.n")
    assert outcome.values == ("<Tally>", "[None, None, None]", "3")


def test_a_deadlock_names_the_holders():
    outcome = explore(TALLY, "t = Tally()\nin_threads(t.forwards(), t.backwards())")
    assert outcome.schedules[-1].story.endswith(
        "deadlock: T1 waits on line 9 for the lock that T2 took on line 12; "
        "T2 waits on line 13 for the lock that T1 took on line 8"
    )


def test_a_case_gives_the_same_whatever_ran_before_it():
    cases = [f"t = Tally()\nin_threads(t.racy(), t.{name}())\nt.n" for name in ("racy", "forwards")]
    assert SANDBOX.run_cases(TALLY, cases).outcomes == SANDBOX.run_cases(TALLY, cases[::-1]).outcomes[::-1]


@pytest.mark.parametrize("body", PROGRAMS.values(), ids=PROGRAMS)
def test_a_primitive_behaves_as_pythons_does(body):
    source, real = AROUND_A_PROGRAM.format(body), {}
    exec(source, real)
    assert explore(source, "in_threads(outcome(program))").values == (
        repr([real["outcome"](real["program"])]),
    )


def test_waits_move_the_virtual_clock():
    source = (
        "import threading, time\ndef f():\n t = time.time(); time.sleep(600); threading.Event().wait(300)\n"
    )
    assert explore(source + " return int(time.time() - t)", "in_threads(f())").values == ("[900]",)


def test_an_endless_thread_times_out_and_the_next_case_runs():
    run = SANDBOX.run_cases("def spin():\n while True: pass", ["in_threads(spin())", "in_threads(1, 2)"])
    assert [outcome.values for outcome in run.outcomes] == [("times out",), ("[1, 2]",)]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import sys", "line 1 uses the module sys"),
        ("from greenlet import greenlet", "the module greenlet"),
        ("(lambda: 0).__globals__", "the attribute __globals__"),
        ("(x for x in ()).gi_frame", "the attribute gi_frame"),
        ("match 1:\n case object(__dict__=d): pass", "a class pattern"),
        ("getattr(lambda: 0, '__glo' + 'bals__')", "AttributeError"),
        ("exec('1')", "NameError"),
        ("import random\nrandom._os", "AttributeError"),
        ("__import__('sys').settrace(None)", "AttributeError"),
        ("import typing\ntyping.get_type_hints", "AttributeError"),
    ],
)
def test_code_that_reaches_for_the_interpreter_does_not_load(source, reason):
    assert reason in SANDBOX.run_cases(source, ["in_threads(1)"]).failure


def test_execute_runs_threads_and_reports_a_deadlock():
    started = "t = Tally()\nw = threading.Thread(target=t.racy)\nw.start()\nw.join()\nt.n"
    assert SANDBOX.execute(TALLY, started) == "1"
    stuck = SANDBOX.execute(TALLY, "t = Tally()\nt.b.acquire()\nin_threads(t.forwards())")
    assert "deadlock: T1 waits on line 9 for the lock that main took" in stuck
