"""The scheduler finds what real threads could do, and its primitives behave as Python's do."""

import queue
import threading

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
    "own obj": "d = type('D', (), {})(); d.obj = 1; return d.obj, getattr(d, 'obj'), (1).__eq__(1)",
    "barrier mended": "b = Barrier(1); b.abort(); b.reset(); return b.broken, b.n_waiting, b.wait()",
    "barrier reset": "b, q = Barrier(2), Queue(); Thread(target=lambda: q.put(outcome(b.wait))).start()\n"
    "    while not b.n_waiting: pass\n    b.reset(); return q.get(), b.broken",
    "main thread": "return main_thread().name, other(lambda: current_thread() is main_thread())",
    "census": "return other(lambda: (current_thread() in enumerate(), active_count() > 1))",
    "native id": "return other(lambda: current_thread().native_id == get_native_id())",
    "names differ": "return Thread().name == Thread().name",
    "daemons inherit": "q = Queue(); Thread(target=lambda: q.put(Thread().daemon), daemon=True).start(); "
    "return q.get()",
    "mutex": "q = Queue(); q.put(1); q.mutex.acquire(); t = Thread(target=q.put, args=[2]); t.start(); "
    "q.queue.popleft(); n = len(q.queue); q.mutex.release(); t.join(); return n, q.get()",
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


def test_the_whole_public_api_is_there_but_for_tracing():
    names = [
        f"threading.{name}" for name in threading.__all__ if "trace" not in name and "profile" not in name
    ]
    names += [f"queue.{name}" for name in queue.__all__]
    for made in (
        "Thread()",
        "Timer(1, id)",
        "Event()",
        "Condition()",
        "Barrier(1)",
        "Semaphore()",
        "Queue()",
    ):
        real = eval(made, vars(threading) | vars(queue))
        names += [f"{made}.{name}" for name in dir(type(real)) if name[0] != "_"]
    source = "import queue, threading\nfrom queue import *\nfrom threading import *"
    values = explore(source, "\n".join([*names, "in_threads(1)"])).values
    assert [name for name, value in zip(names, values, strict=False) if "raises" in value] == []
    assert len(values) == len(names) + 1


def test_a_queue_shuts_down_on_every_python():
    case = "q = Queue()\nq.put(1)\nin_threads([q.get(), q.get()], q.shutdown())\nq.put(2)"
    assert explore("from queue import Queue", case).values[2:] == (
        "[1, None, raises ShutDown]",
        "raises ShutDown",
    )


def test_an_error_does_not_hand_over_what_a_format_string_reached():
    source = (
        "import copy, threading\ndef reached():\n try: '{0.__globals__.x}'.format(threading.get_ident)\n"
        " except AttributeError as error:\n"
        "  return error.obj, getattr(error, 'obj'), copy.copy(error).obj"
    )
    assert explore(source, "in_threads(reached())").values == ("[(None, None, None)]",)


def test_the_search_finds_each_result_with_its_fewest_preemptions():
    search = SANDBOX.search_schedules(TALLY, "t = Tally()\nin_threads(t.racy(), [t.racy(), t.racy()])\nt.n")
    assert {values[-1]: needed for values, needed in search.preemptions.items()} == {"3": 0, "2": 1, "1": 1}
    assert search.covered == {0, 1, 2}


def test_the_search_stops_by_steps_and_claims_only_what_it_covered():
    case = "t = Tally()\nin_threads(" + "t.racy(), " * 8 + ")\nt.n"
    search = SANDBOX.search_schedules(TALLY, case)
    assert search.preemptions and search.covered == set()


def test_the_search_lets_a_thread_poll_and_a_wait_time_out():
    source = "import threading\ne = threading.Event()\ndef poll():\n while not e.is_set(): pass"
    polled = SANDBOX.search_schedules(source, "in_threads(poll(), e.set())")
    assert [*polled.preemptions] == [("[None, None]",)] and 0 in polled.covered
    waited = SANDBOX.search_schedules(source, "in_threads(e.wait(5), e.set())")
    assert {*waited.preemptions} == {("[None, True]",), ("[None, False]",)}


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


@pytest.mark.parametrize(
    "snippet",
    [
        "t = threading.Thread(target=boom); t.start(); t.join()",
        "threading.Thread(target=boom).start()",
        "from threading import Timer as Later\nLater(60, boom).start()",
        "in_threads(boom())\nNone",
    ],
)
def test_execute_shows_an_exception_in_a_thread(snippet):
    shown = SANDBOX.execute("import threading\ndef boom():\n    return 1 / 0", snippet)
    assert shown.startswith("Exception in thread T")
    assert shown.endswith("module.py, line 3: return 1 / 0\nZeroDivisionError: division by zero")


def test_execute_calls_the_codes_own_excepthook():
    hooked = "threading.excepthook = lambda args: print(args.exc_type.__name__)\n"
    assert (
        SANDBOX.execute("import threading", hooked + "threading.Thread(target=[].pop).start()")
        == "IndexError"
    )


def test_execute_waits_for_no_daemon_and_names_a_thread_that_never_ends():
    snippet = "threading.Thread(target=threading.Event().wait, daemon={}).start()\n7"
    assert SANDBOX.execute("import threading", snippet.format(True)) == "7"
    assert SANDBOX.execute("import threading", snippet.format(False)).startswith("7\nA thread never ends")


@pytest.mark.parametrize(
    "source", ['"""Call it from a Thread()."""', "# in_threads(f())", "class Thread: ...\nThread()"]
)
def test_execute_is_not_restricted_by_a_mere_mention_of_threads(source):
    assert SANDBOX.execute(source, "import string\neval('string.digits')") == "'0123456789'"
