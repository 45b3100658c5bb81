"""Compiles a call of the scheduler into every place where a switch of threads could be noticed.

The places come from the syntax tree, not from bytecode, so they are the same on every Python, and there is
no tracer to switch off.
"""

import ast
from typing import Any

# Not an identifier, so the code can neither read nor replace it.
STEP = "<step>"
NEVER_SHARED = ("annotation", "returns", "pattern")


def instrumented(tree: ast.Module) -> ast.Module:
    _Instrumenter().visit(tree)
    return ast.fix_missing_locations(tree)


class _Instrumenter:
    def __init__(self) -> None:
        self._line = 1  # The statement's: lines within an f-string differ between Pythons.
        self._in_function = False
        self._places = 0

    def visit(self, node: ast.AST) -> None:
        outer = self._line, self._in_function
        if isinstance(node, ast.stmt):
            self._line = node.lineno
        self._in_function |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for field, value in ast.iter_fields(node):
            if field in NEVER_SHARED:
                continue
            if isinstance(value, list):
                setattr(node, field, [new for child in value for new in self._rewritten(child, node, field)])
            else:
                setattr(node, field, self._rewritten(value, node, field)[0])
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, self._step(self._line, ast.Constant(True)))
        self._line, self._in_function = outer

    def _rewritten(self, node: Any, parent: ast.AST, field: str) -> list[Any]:
        if not isinstance(node, ast.AST):
            return [node]
        self.visit(node)
        if isinstance(node, ast.stmt) and self._in_function and not _is_docstring(node):
            return [ast.copy_location(ast.Expr(self._step(node.lineno)), node), node]
        if isinstance(node, ast.expr) and self._in_function and _can_go_stale(node, parent, field):
            return [ast.copy_location(self._step(self._line, node), node)]
        return [node]

    def _step(self, line: int, *value: ast.expr) -> ast.expr:
        self._places += 1
        return ast.Call(
            ast.Name(STEP, ast.Load()), [ast.Constant(line), ast.Constant(self._places), *value], []
        )


def _can_go_stale(node: ast.expr, parent: ast.AST, field: str) -> bool:
    """Whether another thread could change something between working this value out and using it."""
    if field == "value" and isinstance(parent, ast.Assign | ast.AugAssign | ast.AnnAssign):
        return True  # In `a.b += c`, this falls between the read of `a.b` and the write.
    if field == "func" or isinstance(parent, ast.Expr):
        return False
    if isinstance(node, ast.Attribute | ast.Subscript):
        return isinstance(node.ctx, ast.Load)
    return isinstance(node, ast.Call | ast.Compare)


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)
