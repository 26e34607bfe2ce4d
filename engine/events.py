"""The record of a ruling."""

from typing import ClassVar, Literal

from msgspec import Struct

from ..components.base import Component, type_name
from .modifiers import Total


class Change(Struct, frozen=True):
    """One component before and after. None is no component."""

    entity: int
    old: Component | None
    new: Component | None


class Witness(Struct, frozen=True):
    """A side that perceived an event, and the creatures in it that the side could not see."""

    side: str
    unseen: tuple[int, ...] = ()


class Event(Struct, frozen=True, kw_only=True, tag_field="type", tag=type_name):
    """Something that happened under the rule `rule`. The fields below it are filled in when it is recorded."""

    rule: str
    id: int = 0
    cause: int | None = None
    """The id of the event that led to this one."""
    round: int = 0
    changes: tuple[Change, ...] = ()
    witnesses: tuple[Witness, ...] = ()

    involves: ClassVar[tuple[str, ...]] = ("creature",)
    """The fields that hold creatures, the main one first."""
    audience: ClassVar[Literal["everyone", "onlookers", "watchers", "own side", "referee"]] = "watchers"
    """Who perceives it: "watchers" must see its main creature, "onlookers" any of its creatures."""

    @property
    def creatures(self) -> list[int]:
        return [creature for field in self.involves if (creature := getattr(self, field)) is not None]

    @property
    def outcome(self) -> str:
        """A word for how it turned out, where it could have gone several ways. It picks the sentence."""
        return ""

    @property
    def in_log(self) -> bool:
        """Whether it is an outcome for the log, rather than a step of the reasoning."""
        return self.audience != "referee"

    def outcome_seen(self, unseen: tuple[int, ...]) -> str:
        """The outcome as it looks to a side that cannot see these creatures."""
        return self.outcome

    @property
    def totals(self) -> dict[str, Total]:
        fields = ((field, getattr(self, field)) for field in self.__struct_fields__)
        return {field: value for field, value in fields if isinstance(value, Total)}

    @property
    def rules(self) -> list[str]:
        """Its own rule, then the rule behind each modifier in its totals."""
        return list(dict.fromkeys([self.rule, *(rule for total in self.totals.values() for rule in total.rules)]))
