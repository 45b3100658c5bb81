"""The request "compile". It runs none of the code, so its results may be shared among all sessions."""

import ast
import marshal
import warnings
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import MAGIC_NUMBER

from .. import protocol
from .routing import routed

# The import system takes such a file without looking at its source.
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
OPERAND_CHARACTERS = 400


def compile_files(files: list[tuple[str, str, str]], salt: str) -> None:
    """Each is a path, what the file is for (`source`, `salted`, `tests`, `recording`), and its base 64."""
    warnings.simplefilter("ignore")
    rewrites: dict[str, Callable[[ast.Module], ast.Module]] = {
        "salted": partial(_salted, salt),
        "tests": _explaining_failures,
        "recording": routed,
    }
    for path, purpose, content in files:
        bytecode = b""
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # Importing it will say why.
            source: bytes | ast.Module = b64decode(content)
            if rewrite := rewrites.get(purpose):
                source = rewrite(ast.parse(source, path))
            bytecode = UNCHECKED_HEADER + marshal.dumps(compile(source, path, "exec", dont_inherit=True))
        protocol.send("compiled", path=path, bytecode=b64encode(bytecode).decode())


def _salted(salt: str, tree: ast.Module) -> ast.Module:
    """Every function gets a statement that does nothing, so that none has a hash that could be known."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.AsyncFunctionDef) and node.body:
            at = len(node.body) if node is tree else int(ast.get_docstring(node) is not None)
            idle = ast.Expr(ast.Attribute(ast.Constant(salt), "__class__", ast.Load()))
            node.body.insert(at, ast.copy_location(idle, node.body[0]))
    return ast.fix_missing_locations(tree)


def _explaining_failures(tree: ast.Module) -> ast.Module:
    """A failed comparison shows both sides. pytest would do this again in every run, at far more cost."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and isinstance(test := node.test, ast.Compare) and not node.msg:
            test.left = ast.NamedExpr(ast.Name("@left", ast.Store()), test.left)
            test.comparators[0] = ast.NamedExpr(ast.Name("@right", ast.Store()), test.comparators[0])
            sides = ast.Tuple([ast.Name("@left", ast.Load()), ast.Name("@right", ast.Load())], ast.Load())
            form = f"left is %.{OPERAND_CHARACTERS}r, right is %.{OPERAND_CHARACTERS}r"
            node.msg = ast.BinOp(ast.Constant(form), ast.Mod(), sides)
            ast.fix_missing_locations(node)
    return tree
