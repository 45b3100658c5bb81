"""The starter's verbs. Each level that needs one more has an action of its own."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from log_triage.models import MAX_VALUE, REMEDIES
from shipgym.core.actions import PlainAction, Verb

CURES = ("restart", "rollback", "scale", "failover")

_REMEDY = Annotated[str, Field(max_length=MAX_VALUE, description="REMEDY:service.")]
_BLAME = {"identify_root_cause": Verb("name the faulty service. Only your first answer counts.", ("value",))}
_QUERY = {"request_more_logs": Verb("read one service's own log.", ("value",))}
_MEND = {"remediate": Verb("apply your one remedy.", ("value",), narrowed={"value": _REMEDY})}


class _OnCall(PlainAction):
    value: str | None = Field(default=None, max_length=MAX_VALUE, description="A service.")


class Blame(_OnCall):
    verbs: ClassVar[Mapping[str, Verb]] = _BLAME
    how_to_reply: ClassVar[str] = "Reply with the service's name."

    action_type: Literal["identify_root_cause"] = Field(description="What to do.")


class Investigate(_OnCall):
    verbs: ClassVar[Mapping[str, Verb]] = _QUERY | _BLAME
    how_to_reply: ClassVar[str] = "Reply with request_more_logs SERVICE, or identify_root_cause SERVICE."

    action_type: Literal["request_more_logs", "identify_root_cause"] = Field(description="What to do.")


class Mend(_OnCall):
    verbs: ClassVar[Mapping[str, Verb]] = _QUERY | _BLAME | _MEND
    how_to_reply: ClassVar[str] = (
        "Reply with request_more_logs SERVICE, identify_root_cause SERVICE, or remediate REMEDY:SERVICE."
    )

    action_type: Literal["request_more_logs", "identify_root_cause", "remediate"] = Field(
        description="What to do."
    )


REMEDY_LIST = "; ".join(f"{remedy} for {REMEDIES[remedy]}" for remedy in CURES)
