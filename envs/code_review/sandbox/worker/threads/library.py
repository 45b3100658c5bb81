"""The modules and builtins that scheduled code gets, and the check that it reaches for nothing else.

The code shares an interpreter with the scheduler. So it gets no way to run text that was not instrumented,
and none to follow a function or a frame back to the scheduler's variables.
"""

import ast
import builtins
import functools
import queue
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

from ..builtin_types import attributes_of
from . import locks, queues, scheduler, signals, threads

PLAIN_MODULES = """
    __future__ abc bisect collections collections.abc contextlib copy dataclasses datetime decimal enum
    fractions functools heapq itertools json math random re statistics time typing
"""
# Each of these evaluates text, or fetches attributes by name.
WITHHELD = """
    ForwardRef breakpoint compile eval exec get_type_hints globals locals make_dataclass singledispatch
    singledispatchmethod update_wrapper vars
"""
HARMLESS_DUNDERS = """
    __bool__ __call__ __class__ __contains__ __delitem__ __doc__ __enter__ __eq__ __exit__ __ge__
    __getitem__ __gt__ __hash__ __init__ __iter__ __le__ __len__ __lt__ __name__ __ne__ __new__ __next__
    __post_init__ __qualname__ __repr__ __setitem__ __str__
"""
LEADS_TO_FRAMES = ("ag_frame", "cr_frame", "gi_frame", "tb_frame")


class Refused(Exception):
    """The message says what scheduled code may not use."""


def check(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        for used in _forbidden_in(node):
            raise Refused(f"line {getattr(node, 'lineno', 1)} uses {used}, which threaded code may not")


def hide_what_errors_hold() -> None:
    """An AttributeError's `obj` is whatever a format string had reached. Any other `obj` is harmless."""
    with attributes_of(AttributeError) as attributes:
        attributes["obj"] = property(lambda error: None, lambda error, value: None)


def _forbidden_in(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names=aliases):
            yield from (f"the module {alias.name}" for alias in aliases if alias.name not in modules())
        case ast.ImportFrom(module=name) if name not in modules():
            yield f"the module {name}"
        case ast.Attribute(attr=name) if _is_forbidden(name):
            yield f"the attribute {name}"
        case ast.MatchClass() if node.patterns or any(map(_is_forbidden, node.kwd_attrs)):
            yield "a class pattern that could fetch any attribute"


def _is_forbidden(name: str) -> bool:
    return name in LEADS_TO_FRAMES or (name[:2] == name[-2:] == "__" and name not in HARMLESS_DUNDERS.split())


@functools.cache
def modules() -> dict[str, SimpleNamespace]:
    """Copies, so that code that patches one deceives only itself."""
    copies = {name: SimpleNamespace(**_public(sys.modules[name])) for name in PLAIN_MODULES.split()}
    copies["collections"].abc = copies["collections.abc"]
    copies["functools"].wraps = lambda wrapped: functools.wraps(wrapped)
    copies["time"].sleep = scheduler.sleep
    copies["threading"] = threads.module
    vars(threads.module).update(
        _by_name(locks.Lock, locks.RLock, locks.Semaphore, locks.BoundedSemaphore, locks.Condition),
        **_by_name(signals.Event, signals.Barrier, threading.BrokenBarrierError),
        **_by_name(threads.Thread, threads.Timer, threads.local, threads.ExceptHookArgs, threads.stack_size),
        **_by_name(threads.get_ident, threads.current_thread, threads.main_thread, threads.active_count),
        enumerate=threads.living_threads,
        get_native_id=threads.get_ident,
        currentThread=threads.current_thread,
        activeCount=threads.active_count,
        ThreadError=threading.ThreadError,
        TIMEOUT_MAX=threading.TIMEOUT_MAX,
    )
    copies["queue"] = SimpleNamespace(
        **_by_name(queues.Queue, queues.LifoQueue, queues.PriorityQueue),
        **_by_name(queue.Empty, queue.Full, queues.ShutDown),
        SimpleQueue=queues.Queue,
    )
    return copies


@functools.cache
def builtin_names() -> dict[str, Any]:
    by_name = {each.__name__: _checking_the_name(each) for each in (getattr, setattr, delattr)}
    return _public(builtins) | by_name | {"__build_class__": builtins.__build_class__, "__import__": _import}


def _public(module: ModuleType) -> dict[str, Any]:
    withheld = WITHHELD.split()
    return {
        name: value
        for name, value in vars(module).items()
        if name[0] != "_" and name not in withheld and not isinstance(value, ModuleType)
    }


def _by_name(*members: Any) -> dict[str, Any]:
    return {member.__name__: member for member in members}


def _checking_the_name(function: Callable[..., object]) -> Callable[..., object]:
    def checked(target: object, name: str, *rest: object) -> object:
        if type(name) is not str or _is_forbidden(name):
            raise AttributeError("threaded code may not use this attribute")
        return function(target, name, *rest)

    return checked


def _import(
    name: str, _globals: object = None, _locals: object = None, names: Sequence[str] = (), *_: int
) -> object:
    """None for other modules. Only C code gets this far with one, and it then looks in `sys.modules`."""
    return modules().get(name if names else name.partition(".")[0])
