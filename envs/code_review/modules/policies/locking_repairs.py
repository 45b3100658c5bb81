"""The edits that the expert tries on threaded code."""

import ast
from collections.abc import Iterator

from code_review.authoring.mutation.blocks import call_on, is_docstring, is_locking, method_call, neighbours
from code_review.authoring.mutation.nodes import called, calling, changed
from code_review.authoring.mutation.sites import Operator, Replacement, Site

Found = Iterator[Replacement]


def wait_in_a_loop(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.If) and method_call(node.body[-1]) == "wait":
        yield ast.While(node.test, node.body, [])


def change_primitive(site: Site) -> Found:
    better = {"notify": "notify_all", "Lock": "RLock", "RLock": "Lock"}
    if isinstance(site.node, ast.Call) and called(site.node) in better:
        yield calling(site.node, better[called(site.node)])


def join_threads(site: Site) -> Found:
    node = site.node
    if isinstance(node, ast.Call) and called(node) == "join" and node.keywords:
        yield changed(node, keywords=[])
    elif isinstance(node, ast.For) and method_call(node) == "start":
        yield [node, changed(node, body=[call_on(node.target, "join")])]


def reorder(site: Site) -> Found:
    node = site.node
    if is_locking(node) and len(node.items) > 1:
        yield changed(node, items=node.items[::-1])
    if is_locking(node) and len(node.body) > 1 and method_call(node.body[-1]):
        yield [changed(node, body=node.body[:-1]), node.body[-1]]
    for pair in neighbours(site):
        if method_call(pair.first) in ("set", "start") or method_call(pair.second) == "join":
            yield pair.replaced_by(pair.second, pair.first)


def release_on_every_path(site: Site) -> Found:
    function = site.node
    if isinstance(function, ast.FunctionDef):
        calls = [method_call(statement) for statement in function.body]
        if "acquire" in calls and "release" in calls:
            start, stop, body = calls.index("acquire") + 1, calls.index("release"), function.body
            guarded = ast.Try(body[start:stop], [], [], [body[stop]])
            yield changed(function, body=[*body[:start], guarded, *body[stop + 1 :]])


def hold_the_lock_throughout(site: Site) -> Found:
    """One `with` around a whole function, in place of any that it has for the same lock."""
    function = site.node
    if not isinstance(function, ast.FunctionDef) or function.name == "__init__":
        return
    docstring = [statement for statement in function.body[:1] if is_docstring(statement)]
    blocks = [node for scope in (function, site.parent) for node in ast.walk(scope) if is_locking(node)]
    for name, locks in {_locks_of(block): block.items for block in blocks}.items():
        body: list[ast.stmt] = []
        for statement in function.body[len(docstring) :]:
            body += statement.body if is_locking(statement) and _locks_of(statement) == name else [statement]
        yield changed(function, body=[*docstring, ast.With(locks, body)])


def _locks_of(block: ast.With) -> str:
    return ", ".join(map(ast.unparse, block.items))


LOCKING_REPAIRS: dict[str, Operator] = {
    repair.__name__: repair
    for repair in (
        wait_in_a_loop,
        join_threads,
        release_on_every_path,
        reorder,
        hold_the_lock_throughout,
        change_primitive,
    )
}
