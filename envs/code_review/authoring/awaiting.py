"""Writes the cases of async functions, which say `await` at their top level."""

import ast


def awaited(call: str, name: str, tree: ast.Module) -> str:
    """The source of a call to the function of that dotted name, with what it takes to get the result."""
    owner: ast.AST | None = tree
    for part in name.split("."):
        owner = next((node for node in getattr(owner, "body", []) if getattr(node, "name", "") == part), None)
    if not isinstance(owner, ast.AsyncFunctionDef):
        return call
    return f"[item async for item in {call}]" if _yields(owner) else f"await {call}"


def _yields(parent: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Yield) or _yields(node)
        for node in ast.iter_child_nodes(parent)
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    )


def without_asyncio_run(statement: ast.stmt) -> ast.stmt:
    """A doctest's `asyncio.run(f())` becomes `await f()`, which a failing_input may copy."""
    changed: ast.stmt = _Awaiting().visit(statement)
    return changed


class _Awaiting(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) == "asyncio.run" and node.args:
            return ast.Await(node.args[0])
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.AST) -> ast.AST:
        """A plain function cannot await."""
        return node

    visit_Lambda = visit_FunctionDef
