"""Rewrites a test file so that each call, attribute and operator passes through the recorder."""

import ast
import builtins
from copy import deepcopy
from typing import Any

RECORDER = "__recorder__"
READS_ITS_CALLER = {"super", "locals", "globals", "vars", "dir", "eval", "exec"}
OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>", ast.Eq: "==",
    ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in",
    ast.NotIn: "not in",
}  # fmt: skip


def routed(tree: ast.Module) -> ast.Module:
    rewritten: ast.Module = _Router().visit(tree)
    return ast.fix_missing_locations(rewritten)


def _ask(method: str, *arguments: ast.expr | str, keywords: list[ast.keyword] | None = None) -> ast.Call:
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    nodes = [ast.Constant(given) if isinstance(given, str) else given for given in arguments]
    return ast.Call(function, nodes, keywords or [])


def _is_open(node: ast.expr) -> bool:
    """A private name is the package's own business, and may also be mangled."""
    return isinstance(node, ast.Attribute) and not node.attr.startswith("_")


def _closed_lambda(arguments: ast.arguments, body: ast.expr) -> str | None:
    """The source of a function that needs nothing but its arguments, and so can be written anywhere."""
    function = ast.Lambda(deepcopy(arguments), body)
    parameters = [node for node in ast.walk(function) if isinstance(node, ast.arg)]
    for parameter in parameters:
        parameter.annotation = None
    free = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return None if free - {p.arg for p in parameters} - set(dir(builtins)) else ast.unparse(function)


class _Router(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        function = node.func
        if isinstance(function, ast.Attribute) and _is_open(function):
            node.func = function.value
            self.generic_visit(node)
            return _ask("method", node.func, function.attr, *node.args, keywords=node.keywords)
        self.generic_visit(node)
        if isinstance(function, ast.Name) and function.id in READS_ITS_CALLER:
            return node
        return _ask("call", node.func, *node.args, keywords=node.keywords)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load) and _is_open(node):
            return _ask("operate", f"{{}}.{node.attr}", node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        return _ask("operate", "{}[{}]", node.value, node.slice) if isinstance(node.ctx, ast.Load) else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return self._binary(node, node.left, node.op, node.right)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        return self._binary(node, node.left, node.ops[0], node.comparators[0]) if len(node.ops) == 1 else node

    def _binary(self, node: ast.expr, left: ast.expr, operator: ast.AST, right: ast.expr) -> ast.expr:
        symbol = OPERATORS.get(type(operator))
        return _ask("operate", f"{{}} {symbol} {{}}", left, right) if symbol else node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        match node.targets:
            case [ast.Subscript(owner, key)]:
                return ast.copy_location(
                    ast.Expr(_ask("change", "{}[{}] = {}", owner, key, node.value)), node
                )
            case [ast.Attribute(owner, name) as target] if _is_open(target):
                return ast.copy_location(
                    ast.Expr(_ask("change", f"{{}}.{name} = {{}}", owner, node.value)), node
                )
        return node

    def visit_Delete(self, node: ast.Delete) -> ast.stmt:
        self.generic_visit(node)
        match node.targets:
            case [ast.Subscript(owner, key)]:
                return ast.copy_location(ast.Expr(_ask("change", "del {}[{}]", owner, key)), node)
        return node

    def visit_For(self, node: Any) -> Any:
        self.generic_visit(node)
        if not getattr(node, "is_async", False):
            node.iter = _ask("call", ast.Name("iter", ast.Load()), node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        source = _closed_lambda(node.args, node.body)
        return ast.Call(_ask("spelled", source), [node], []) if source else node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        match node.body, node.decorator_list:
            case [ast.Return(ast.expr() as value)], [] if source := _closed_lambda(node.args, value):
                node.decorator_list = [_ask("spelled", source)]
                return node
        return self.generic_visit(node)

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        return node
