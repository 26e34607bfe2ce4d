"""The steps of a ruling's reasoning."""

from collections.abc import Iterable
from typing import ClassVar

from ..engine.events import Event
from ..engine.play import Play


class Ruled(Event, frozen=True):
    """A rule had its say about `creature`. Its text in the rule book is the explanation."""

    creature: int | None
    other: int | None = None
    value: int | None = None
    """The figure that the rule gave, where it gives one."""
    overruled_by: str | None = None
    """Set if the rule was weighed and did not apply: the id of the rule that says why."""

    involves: ClassVar = ("creature", "other")
    audience: ClassVar = "referee"

    @property
    def outcome(self) -> str:
        return "overruled" if self.overruled_by else ""

    @property
    def rules(self) -> list[str]:
        return [self.rule, self.overruled_by] if self.overruled_by else [self.rule]


def ruled(play: Play, rule: str, creature: int | None, other: int | None = None, value: int | None = None) -> Ruled:
    return play.emit(Ruled(creature, other, value, rule=rule))


def report(play: Play, rulings: Iterable[Event]) -> None:
    """Record what the rules noted while answering a question, now that the answer is being acted on."""
    for ruling in rulings:
        play.emit(ruling)
