"""Verbs, the action that holds a task's verbs, and the flat action that holds those of all tasks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import NoneType
from typing import Annotated, Any, ClassVar, Literal, Self, Union, get_args

from openenv.core.env_server.types import Action
from pydantic import BaseModel, Field, ValidationError, create_model, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import InitErrorDetails, PydanticCustomError

from shipgym.core.lenient import LenientAction
from shipgym.core.wire import REPLY
from shipgym.core.wire import UNREADABLE as UNREADABLE


@dataclass(frozen=True)
class Verb:
    """One `action_type`: what it does and which fields it reads."""

    description: str
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    narrowed: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """For a field that verbs share, the annotation that holds for this one: its choices or bounds."""
    slow: bool = False
    """Whether it takes long enough to hold up other sessions."""
    may_be_empty: tuple[str, ...] = ()
    """Optional fields in which empty text means something, so that a form has to send it."""


class EpisodeAction(LenientAction):
    """A task's action. Subclasses narrow `action_type`, add the arguments and list their `verbs`."""

    verbs: ClassVar[Mapping[str, Verb]]

    action_type: str

    @model_validator(mode="after")
    def _require_arguments(self) -> Self:
        verb = self.verbs[self.action_type]
        if UNREADABLE in self.metadata or REPLY in self.metadata:
            return self
        if not (absent := [name for name in verb.required if getattr(self, name) is None]):
            if verb.narrowed:
                self.arguments(self.action_type).model_validate(self.model_dump(exclude_none=True))
            return self
        # Only PydanticCustomError survives OpenEnv's error reply; a ValueError would end the session.
        missing = [
            InitErrorDetails(
                type=PydanticCustomError("missing", "Field required by {verb}", {"verb": self.action_type}),
                loc=(name,),
                input=None,
            )
            for name in absent
        ]
        raise ValidationError.from_exception_data(type(self).__name__, missing)

    @classmethod
    def arguments(cls, verb: str) -> type[BaseModel]:
        """The verb's own model: just its fields, with their types, choices and bounds."""
        return _arguments(cls, verb)

    @classmethod
    def unreadable(cls, reason: str) -> dict[str, Any]:
        """What to send in place of a reply that held no valid action."""
        return {"action_type": next(iter(cls.verbs)), "metadata": {UNREADABLE: reason}}

    @classmethod
    def manual(cls) -> str:
        """The actions, as the first observation explains them."""
        lines = [
            'Reply with one JSON action: {"action_type": TYPE, ...its fields}. A ? marks optional fields.'
        ]
        for name, verb in cls.verbs.items():
            fields = ", ".join([*verb.required, *(f"{key}?" for key in verb.optional)])
            lines.append(f"- {name}({fields}): {verb.description}")
        return "\n".join(lines)


class PlainAction(EpisodeAction):
    """One that a small model can also write as a line: the verb, then its required fields in order.

    Where there is only one verb, the fields alone will do.
    """

    how_to_reply: ClassVar[str]
    verbatim: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def manual(cls) -> str:
        return cls.how_to_reply

    @classmethod
    def from_line(cls, line: str) -> dict[str, Any] | None:
        line = line.strip().strip("`*")
        first, _, rest = line.partition(" ")
        if (name := first.lower().rstrip(":.")) not in cls.verbs:
            name, *others = cls.verbs
            if others:
                return None
            rest = line
        *short, last = keys = cls.verbs[name].required or ("",)
        written = rest.split(maxsplit=len(short))
        # Code is taken as it is. Anything else may come with the marks of a sentence.
        values = [
            w if key in cls.verbatim else w.strip(".,:!\"'") for key, w in zip(keys, written, strict=False)
        ]
        return {"action_type": name} | (dict(zip(keys, values, strict=False)) if last else {})

    def line(self) -> str:
        values = [str(getattr(self, key)) for key in self.verbs[self.action_type].required]
        return " ".join([self.action_type] * (len(self.verbs) > 1 or not values) + values)


@cache
def _arguments(action_cls: type[EpisodeAction], name: str) -> type[BaseModel]:
    verb = action_cls.verbs[name]
    fields: dict[str, Any] = {
        key: (
            verb.narrowed.get(key) or _never_null(action_cls.model_fields[key]),
            ... if key in verb.required else None,
        )
        for key in verb.required + verb.optional
    }
    return create_model(name, __doc__=verb.description, **fields)


def _never_null(shared: FieldInfo) -> Any:
    """A field is nullable only because the other verbs leave it out."""
    members = get_args(shared.annotation)
    bare: Any = shared.annotation
    if NoneType in members:
        bare = Union[tuple(member for member in members if member is not NoneType)]  # noqa: UP007
    about = Field(description=shared.description, json_schema_extra=shared.json_schema_extra)
    return Annotated[bare, about, *shared.metadata]


def flat_action(action_classes: Iterable[type[EpisodeAction]]) -> type[Action]:
    """Takes what any of the classes takes, and bears the first one's name."""
    first, *others = classes = list(dict.fromkeys(action_classes))
    if not others:
        return first
    fields: dict[str, Any] = {}
    for action_cls in classes:
        for key, info in action_cls.model_fields.items():
            annotation, earlier = fields.setdefault(key, (info.annotation, info))
            if key != "action_type" and (annotation, earlier.metadata) != (info.annotation, info.metadata):
                raise TypeError(f"{action_cls.__name__}.{key} differs from another task's {key}: rename it.")
    verbs = tuple(dict.fromkeys(verb for action_cls in classes for verb in action_cls.verbs))
    fields["action_type"] = (Literal[verbs], Field(description="What to do. Each task takes some of these."))
    return create_model(first.__name__, __base__=LenientAction, __doc__=first.__doc__, **fields)
