"""Changes to the agent's files. Each line remembers where it was, so that comments keep their place."""

from code_review.changes.trees import LARGEST_FILE, is_safe_path
from code_review.pasted import unfenced, unfenced_edit
from code_review.repositories.browsing import file_named, tidy_path
from code_review.repositories.diffs import text_of
from code_review.repositories.world import Checkout
from shipgym.errors import Refusal


def edit(checkout: Checkout, path: str | None, search: str, replace: str) -> str:
    name = file_named(checkout.files, path)
    content = checkout.files[name]
    pieces = unfenced_edit(search, replace, text_of(content))
    old, new = (_encoded(piece).replace(b"\n", b"\r\n" if b"\r\n" in content else b"\n") for piece in pieces)
    if not old or (count := content.count(old)) != 1:
        found = f"occurs {count} times in" if old and count else "is not in"
        raise Refusal(f"The search text {found} {name}. It must occur once, without line numbers.")
    return _store(checkout, name, content.replace(old, new))


def write(checkout: Checkout, path: str | None, text: str) -> str:
    name = tidy_path(path)
    clashes = (f"{name}/".startswith(f"{other}/") or other.startswith(f"{name}/") for other in checkout.files)
    if name not in checkout.files and (not is_safe_path(name) or name.endswith(".pyc") or any(clashes)):
        raise Refusal(f"A file cannot be named {name!r} here.")
    return _store(checkout, name, _encoded(unfenced(text) if name.endswith(".py") else text))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _store(checkout: Checkout, name: str, content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise Refusal(f"A file may hold at most {LARGEST_FILE:,} bytes.")
    old, new = checkout.files.get(name, b"").splitlines(), content.splitlines()
    origins = checkout.origins.get(name) or list(range(1, len(old) + 1))
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    replaced = origins[head : len(old) - tail] or origins[head - 1 : head] or [1]
    written = [replaced[min(at, len(replaced) - 1)] for at in range(len(new) - head - tail)]
    checkout.origins[name] = [*origins[:head], *written, *origins[len(old) - tail :]]
    checkout.files[name] = content
    return f"{name} now has {len(new)} lines."


def _alike(old: list[bytes], new: list[bytes]) -> int:
    """How many lines they start with in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(old), len(new)))
