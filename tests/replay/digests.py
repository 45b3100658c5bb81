"""What is pinned of an observation, as one short digest for each field."""

import base64
import hashlib
import json
import re

# A reward is stored whole, and the metadata is OpenEnv's.
UNDIGESTED = {"reward", "metadata"}
DIGEST_BYTES = 3
TOOL_TEXTS = ("text", "last_tool_output")

_LINT_MESSAGE = re.compile(r"^(line \d+: [\w-]+): .*$", re.MULTILINE)
_CLOSING_LINES = re.compile(r"(\d+ steps left\.|.*\nThe episode is over\..*)\Z")


def pinned_fields(observation_cls):
    return [name for name in observation_cls.model_fields if name not in UNDIGESTED]


def pinned_values(seen, action, fields, task_name):
    """The fields' values, less what another Python or another task's version may change."""
    if seen.task_name != task_name:
        return dict.fromkeys(fields) | {"task_name": seen.task_name}
    dumped = seen.model_dump(mode="json", include=set(fields))
    values = {name: dumped.get(name, "the field is gone") for name in fields}
    if action is not None and seen.error is None:
        for name in values.keys() & TOOL_TEXTS:
            values[name] = _without_pythons_words(values[name], action["action_type"])
    return values


def _without_pythons_words(text, action_type):
    if action_type == "run_linter":
        return _LINT_MESSAGE.sub(r"\1", text)
    if action_type in ("execute", "query_docs"):
        return _CLOSING_LINES.findall(text)
    return text


def digest(value):
    hashed = hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()
    return base64.b64encode(hashed[:DIGEST_BYTES]).decode()


def packed(values, before):
    """The digests, joined by commas. One is left out if its value is the same as `before`."""
    return ",".join(
        "" if before and before[name] == value else digest(value) for name, value in values.items()
    )
