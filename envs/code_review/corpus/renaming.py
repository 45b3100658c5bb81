"""Renames identifiers in code, cases and expected values, without moving any line."""

import re
from collections.abc import Mapping

_WORD = r"(?<![\w])[^\W\d]\w*"
# Python's own tokenizer changed its reading of f-strings in 3.12, and problems must not change with it.
_TOKEN = re.compile(
    r"(?P<prefix>\b[rRbBfF]{1,2})?"
    r'''(?P<string>"""(?:\\.|[^\\])*?"""|\'\'\'(?:\\.|[^\\])*?\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')'''
    rf"|{_WORD}",
    re.DOTALL,
)
_FIELD = re.compile(r"\{\{|\{([^{}!:]*)")
_QUOTED = re.compile(r"`[^`]+`")


def rename(text: str, names: Mapping[str, str]) -> str:
    """Strings are left alone, except for f-strings' fields and docstrings' `quoted` names."""

    def token(match: re.Match[str]) -> str:
        if match["string"] is None:
            return names.get(match[0], match[0])
        if "f" in (match["prefix"] or "").lower():
            return _FIELD.sub(lambda field: rename(field[0], names), match[0])
        return rename_prose(match[0], names) if match["string"].startswith('"""') else match[0]

    return _TOKEN.sub(token, text) if any(name in text for name in names) else text


def rename_prose(text: str, names: Mapping[str, str]) -> str:
    return _QUOTED.sub(lambda quoted: rename(quoted[0], names), text)
