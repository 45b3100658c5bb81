"""Operators that break the order in which threads lock, signal, start and end: the bugs of `hardest`."""

import ast
from collections.abc import Iterator

from code_review.authoring.mutation.blocks import (
    call_on,
    calls_in,
    contains,
    is_locking,
    method_call,
    neighbours,
)
from code_review.authoring.mutation.nodes import called, calling, changed, names_in
from code_review.authoring.mutation.sites import Replacement, Site

Found = Iterator[Replacement]

_WAITS_FOR_OTHERS = ("join", "wait")


def lock_order(site: Site) -> Found:
    node = site.node
    if is_locking(node):
        if len(node.items) > 1:
            yield changed(node, items=node.items[::-1])
        if len(node.body) == 1 and is_locking(inner := node.body[0]):
            yield changed(inner, body=[changed(node, body=inner.body)])
    elif isinstance(node, ast.Call) and called(node) == "sorted" and _orders_locks(site):
        yield node.args[0]
    for pair in neighbours(site):
        # The lock is still held while the code takes another, or waits for a thread that needs it.
        if is_locking(pair.first) and (is_locking(pair.second) or calls_in(pair.second)):
            yield pair.replaced_by(changed(pair.first, body=[*pair.first.body, pair.second]))


def _orders_locks(site: Site) -> bool:
    return isinstance(site.parent, ast.Assign) and isinstance(site.parent.targets[0], ast.Tuple)


def lock_not_released(site: Site) -> Found:
    """The release is skipped on the way out of an early return or an exception."""
    node = site.node
    if is_locking(node) and len(node.items) == 1:
        *before, last = node.body
        after = [last] if isinstance(last, ast.Return) and not contains(last, ast.Attribute) else []
        body = before if after else node.body
        leaves_early = any(contains(statement, ast.Return, ast.Raise) for statement in body)
        if leaves_early and not isinstance(body[-1], ast.Return):
            lock = node.items[0].context_expr
            yield [call_on(lock, "acquire"), *body, call_on(lock, "release"), *after]
    elif isinstance(node, ast.Try) and node.finalbody and not isinstance(node.body[-1], ast.Return):
        tried = [changed(node, finalbody=[])] if node.handlers else node.body
        yield [*tried, *node.finalbody]


def missing_join(site: Site) -> Found:
    node = site.node
    if method_call(node) in _WAITS_FOR_OTHERS and not isinstance(site.parent, ast.While):
        yield []
    elif isinstance(node, ast.Call) and called(node) == "join" and not node.args:
        yield changed(node, keywords=[ast.keyword("timeout", ast.Constant(0.1))])
    for pair in neighbours(site):
        if method_call(pair.first) == "join" and not isinstance(pair.second, ast.Return):
            yield pair.replaced_by(pair.second, pair.first)


def wrong_thread_release(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Call) and called(node) in ("Lock", "Semaphore") and _is_released_by_hand(site):
        yield changed(calling(node, "RLock"), args=[])  # Only its owner may release this one.
    for pair in neighbours(site):
        # A thread that did not get the lock goes through the `finally` as well.
        if isinstance(pair.first, ast.If) and isinstance(pair.second, ast.Try) and pair.second.finalbody:
            yield pair.replaced_by(changed(pair.second, body=[pair.first, *pair.second.body]))


def _is_released_by_hand(site: Site) -> bool:
    released = [node for node in ast.walk(site.module) if called(node) == "release"]
    return any(names_in(node) & names_in(site.parent) for node in released)


def initialisation_race(site: Site) -> Found:
    """Something is made twice, or is published before it is ready."""
    node = site.node
    if is_locking(node) and isinstance(check := node.body[0], ast.If) and _asks_if_missing(check):
        if isinstance(site.parent, ast.If):
            yield changed(node, body=[*check.body, *node.body[1:]])
            yield node.body
        else:
            yield [changed(check, body=[changed(node, body=check.body)]), *node.body[1:]]
    for pair in neighbours(site):
        if _publishes(pair.second) and not _publishes(pair.first):
            yield pair.replaced_by(pair.second, pair.first)
        if method_call(pair.second) == "start":
            yield pair.replaced_by(pair.second, pair.first)


def _asks_if_missing(check: ast.If) -> bool:
    makes_it = not check.orelse and not contains(check, ast.Return, ast.Raise)
    return makes_it and contains(check.test, ast.Is, ast.NotIn, ast.Not)


def _publishes(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Attribute):
        return isinstance(statement.value, ast.Name) or getattr(statement.value, "value", None) is True
    return method_call(statement) == "set"


def lost_wakeup(site: Site) -> Found:
    node = site.node
    if method_call(node) in ("notify", "notify_all", "set", "task_done"):
        yield []
    elif isinstance(node, ast.Call) and called(node) == "notify_all":
        yield calling(node, "notify")
    elif isinstance(node, ast.While) and [method_call(statement) for statement in node.body] == ["wait"]:
        yield node.body  # It waits even if the signal has already come.
