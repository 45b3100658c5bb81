"""Makes more inputs for a module, by varying its examples and by following its type hints."""

import ast
from collections.abc import Sequence
from random import Random

from code_review.authoring.awaiting import awaited
from code_review.authoring.mutation.nodes import Function

ATTEMPTS = 900
CHANGE_CHANCE = 0.55
INTEGERS = (-7, -1, 0, 0, 1, 1, 2, 3, 4, 5, 7, 10, 12, 25, 100)
FLOATS = (-2.5, -1.0, 0.0, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.5, 10.0, 99.99)
STRINGS = (
    "",
    " ",
    "a",
    "ab",
    "abc",
    "Hello",
    "hello world",
    " padded ",
    "a,b",
    "A-1",
    "42",
    "x/y.txt",
    "aab",
)


def widen(tree: ast.Module, examples: Sequence[str], rng: Random) -> list[str]:
    functions = [n for n in tree.body if isinstance(n, Function) and not n.name.startswith("_")]
    cases: list[str] = []
    for _ in range(ATTEMPTS):
        if examples and rng.random() < 0.7:
            # Varying a variation now and then reaches further from the examples.
            base = rng.choice(cases if cases and rng.random() < 0.3 else examples)
            cases.append(ast.unparse(_Variation(rng).visit(ast.parse(base))))
        elif functions and (call := _hinted_call(function := rng.choice(functions), rng)):
            cases.append(awaited(call, function.name, tree))
    return list(dict.fromkeys(cases))


class _Variation(ast.NodeTransformer):
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        value, rng = node.value, self.rng
        if rng.random() > CHANGE_CHANCE:
            return node
        if isinstance(value, bool):
            return ast.Constant(not value)
        if isinstance(value, int):
            return ast.Constant(
                rng.choice([value + rng.randint(-3, 3), value * 2, value // 2, rng.choice(INTEGERS)])
            )
        if isinstance(value, float):
            return ast.Constant(rng.choice([round(value * rng.uniform(0, 2), 3), rng.choice(FLOATS)]))
        if isinstance(value, str):
            return ast.Constant(self._text(value))
        if isinstance(value, bytes):
            return ast.Constant(self._text(value.decode("latin-1")).encode("latin-1", "ignore"))
        return node

    def visit_List(self, node: ast.List) -> ast.List:
        """Tuples keep their length, since they are usually records."""
        items, rng = list(node.elts), self.rng
        if items and isinstance(node.ctx, ast.Load) and rng.random() < CHANGE_CHANCE:
            items = (
                rng.choices(items, k=rng.randint(0, len(items) + 2)) if rng.random() < 0.7 else items[::-1]
            )
        return ast.List(
            [self.visit(ast.parse(ast.unparse(item), mode="eval").body) for item in items], node.ctx
        )

    def _text(self, text: str) -> str:
        rng = self.rng
        start, stop = sorted(rng.randint(0, len(text)) for _ in range(2))
        inserted = rng.choice([rng.choice(text or " "), rng.choice(STRINGS), str(rng.randrange(10))])
        return rng.choice(
            [
                text[:start] + text[stop:],
                text[:start] + text[start + 1 :],
                text[:start] + inserted + text[start + 1 :],
                text[:start] + inserted + text[start:],
                text[:stop] + text[start:],
                text[:start] + text[start:stop].swapcase() + text[stop:],
                text[start:stop],
            ]
        )


class _NoValue(Exception):
    """The hint names a type for which we have no values."""


def _hinted_call(function: Function, rng: Random) -> str | None:
    spec = function.args
    positional = spec.posonlyargs + spec.args
    given = positional[: rng.randint(len(positional) - len(spec.defaults), len(positional))]
    named = [
        a
        for a, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True)
        if not default or rng.random() < 0.5
    ]
    try:
        arguments = [_value(argument.annotation, rng) for argument in given]
        if spec.vararg:
            arguments += [_value(spec.vararg.annotation, rng) for _ in range(rng.randint(0, 3))]
        arguments += [f"{argument.arg}={_value(argument.annotation, rng)}" for argument in named]
    except (_NoValue, SyntaxError):
        return None
    return f"{function.name}({', '.join(arguments)})"


def _value(hint: ast.expr | None, rng: Random) -> str:
    match hint:
        case ast.Constant(None):
            return "None"
        case ast.Constant(str(quoted)):
            return _value(ast.parse(quoted, mode="eval").body, rng)
        case ast.BinOp(left, ast.BitOr(), right):
            return _value(rng.choice([left, right]), rng)
        case ast.Subscript(outer, inner):
            return _container(_last_name(outer), inner.elts if isinstance(inner, ast.Tuple) else [inner], rng)
    scalars = {
        "int": rng.choice([rng.choice(INTEGERS), rng.randint(0, 60)]),
        "float": rng.choice([rng.choice(FLOATS), round(rng.uniform(0, 20), 2)]),
        "bool": rng.random() < 0.5,
        "str": "".join(rng.choices(STRINGS, k=rng.randint(1, 2))),
        "bytes": rng.choice(STRINGS).encode(),
    }
    name = _last_name(hint)
    if name in scalars:
        return repr(scalars[name])
    if name == "Decimal":
        return f"Decimal('{scalars['float']}')"
    if name in ("date", "datetime"):
        return f"datetime.{name}({rng.choice([2023, 2024])}, {rng.randint(1, 12)}, {rng.randint(1, 28)})"
    return _container(name, [ast.Name("str"), ast.Name("int")][name.lower() != "dict" :], rng)


def _container(name: str, inner: Sequence[ast.expr], rng: Random) -> str:
    def several() -> list[str]:
        return [_value(inner[0], rng) for _ in range(rng.randint(0, 5))]

    match name.lower():
        case "optional":
            return _value(inner[0], rng) if rng.random() < 0.75 else "None"
        case "union":
            return _value(rng.choice(inner), rng)
        case "annotated":
            return _value(inner[0], rng)
        case "literal":
            return ast.unparse(rng.choice(inner))
        case "list" | "sequence" | "iterable" | "collection" | "mutablesequence":
            return f"[{', '.join(several())}]"
        case "set" | "frozenset":
            return f"{name.lower()}([{', '.join(several())}])"
        case "tuple":
            is_record = len(inner) > 1 and ast.unparse(inner[-1]) != "..."
            items = [_value(part, rng) for part in inner] if is_record else several()
            return f"({', '.join(items)}{',' * (len(items) == 1)})"
        case "dict" | "mapping" | "mutablemapping" if len(inner) == 2:
            return (
                "{" + ", ".join(f"{key}: {_value(inner[1], rng)}" for key in dict.fromkeys(several())) + "}"
            )
    raise _NoValue


def _last_name(hint: ast.expr | None) -> str:
    return str(getattr(hint, "id", None) or getattr(hint, "attr", ""))
