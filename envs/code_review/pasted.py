"""Takes code out of the Markdown that models wrap it in."""

import re

_OPENING = re.compile(r"\s*(?P<fence>`{3,}|~{3,})[ \t]*[\w+#.-]*(?: [^\n`]*)?\n")
_INLINE = re.compile(r"\s*(`+)([^`\n]+)\1\s*")


def unfenced(text: str) -> str:
    """The code in a fence, closed or not, or else all the text. Lines end as Python reads them."""
    text = _with_newlines(text)
    if inline := _INLINE.fullmatch(text):
        return inline[2]
    if not (opening := _OPENING.match(text)):
        return text
    body, fence = text[opening.end() :], opening["fence"]
    # A docstring's own fences come in pairs, so an odd one closes the block, whatever remarks follow it.
    marks = [mark.start() for mark in re.finditer(rf"^[ \t]*{fence}", body, re.MULTILINE)]
    if len(marks) % 2:
        return body[: marks[-1]]
    return body.rstrip().rstrip(fence[0]) if body.rstrip().endswith(fence) else body


def unfenced_edit(search: str, replace: str, code: str) -> tuple[str, str]:
    """The line break before a closing fence is no part of a fragment."""
    search, replace = _with_newlines(search), _with_newlines(replace)
    if search not in code and unfenced(search) != search:
        search = unfenced(search).removesuffix("\n")
    # Where the search starts with a mark of Markdown that is in the code, a docstring is being edited.
    if unfenced(replace) != replace and not search.lstrip().startswith(("`", "~~~")):
        replace = unfenced(replace).removesuffix("\n") + "\n" * search.endswith("\n")
    return search, replace


def _with_newlines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)
