"""Operators that leave shared data unprotected, or take one lock twice: the bugs of `harder`."""

import ast
from collections.abc import Iterator

from code_review.authoring.mutation.blocks import calls_in, contains, is_docstring, is_locking, neighbours
from code_review.authoring.mutation.nodes import called, calling, changed
from code_review.authoring.mutation.sites import Replacement, Site

Found = Iterator[Replacement]

_NEED_THE_LOCK = {"wait", "wait_for", "notify", "notify_all"}


def missing_lock(site: Site) -> Found:
    node = site.node
    if is_locking(node) and not _walks_a_collection(node):
        yield from _unlocked(node)


def unguarded_collection(site: Site) -> Found:
    node = site.node
    if is_locking(node) and _walks_a_collection(node):
        yield from _unlocked(node)
    elif isinstance(node, ast.Call) and called(node) in ("list", "dict", "set") and len(node.args) == 1:
        yield node.args[0]  # The live collection, in place of a copy.


def _walks_a_collection(node: ast.With) -> bool:
    return contains(node, ast.For, ast.comprehension, ast.Delete)


def _unlocked(node: ast.With) -> Found:
    if len(node.items) > 1:
        for at in range(len(node.items)):
            yield changed(node, items=node.items[:at] + node.items[at + 1 :])
    elif not calls_in(node) & _NEED_THE_LOCK:  # Without the lock those fail at once, with no race to find.
        yield node.body


def lock_taken_twice(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Call) and called(node) == "RLock":
        yield calling(node, "Lock")
    for pair in neighbours(site):
        if is_locking(pair.first) and _takes(pair.second, pair.first, site.module):
            yield pair.replaced_by(changed(pair.first, body=[*pair.first.body, pair.second]))
    if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        for method in _locked_getters(node, site.module):
            if method is not site.function:
                yield ast.Call(ast.Attribute(ast.Name("self"), method.name), [], [])


def _takes(statement: ast.stmt, held: ast.With, module: ast.Module) -> bool:
    """Whether the statement calls a function that takes the lock that `held` does."""
    return any(
        is_locking(inner) and ast.unparse(inner.items[0]) == ast.unparse(held.items[0])
        for function in ast.walk(module)
        if isinstance(function, ast.FunctionDef) and function.name in calls_in(statement)
        for inner in ast.walk(function)
    )


def _locked_getters(value: ast.expr, module: ast.Module) -> Iterator[ast.FunctionDef]:
    """Methods that only return this value, under a lock."""
    for owner in module.body:
        for method in owner.body if isinstance(owner, ast.ClassDef) else []:
            if isinstance(method, ast.FunctionDef) and len(method.args.args) == 1:
                match [statement for statement in method.body if not is_docstring(statement)]:
                    case [ast.With(body=[ast.Return(ast.expr() as returned)])]:
                        if ast.dump(returned) == ast.dump(value) and value in ast.walk(owner):
                            yield method


def non_atomic_update(site: Site) -> Found:
    """The lock is let go halfway through an update."""
    node = site.node
    if is_locking(node):
        for at in range(1, len(node.body)):
            head, tail = node.body[:at], node.body[at:]
            if isinstance(head[-1], ast.If | ast.While) or isinstance(tail[0], ast.Return):
                continue
            if calls_in(tail[0]) & _NEED_THE_LOCK:
                continue
            if len(tail) == 1:
                yield [changed(node, body=head), *tail]
            else:
                yield [changed(node, body=head), changed(node, body=tail)]


def stale_read(site: Site) -> Found:
    """A value is read just before the lock is taken, or just after it is let go."""
    node = site.node
    if is_locking(node) and len(node.body) > 1:
        first, last = node.body[0], node.body[-1]
        if isinstance(first, ast.Assign) and isinstance(first.targets[0], ast.Name | ast.Tuple):
            yield [first, changed(node, body=node.body[1:])]
        if isinstance(last, ast.Return):
            yield [changed(node, body=node.body[:-1]), last]


def check_then_act(site: Site) -> Found:
    """What was checked may no longer hold when the code acts on it."""
    node = site.node
    if isinstance(node, ast.While) and "wait" in calls_in(node):
        yield ast.If(node.test, node.body, [])
    elif is_locking(node) and len(node.body) > 1:
        first, *rest = node.body
        if isinstance(first, ast.If) and not calls_in(first) & _NEED_THE_LOCK:
            yield [first, changed(node, body=rest)]
        for at, check in enumerate(node.body[:-1], 1):
            if at > 1 and isinstance(check, ast.If):
                yield [changed(node, body=node.body[:at]), changed(node, body=node.body[at:])]
