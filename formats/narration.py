"""Events and refusals as sentences: the log of what a side perceived, and the referee's tree of causes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from ..components.base import type_name
from ..engine.dice import Roll
from ..engine.events import Event
from ..engine.modifiers import Term, Total
from ..errors import IllegalActionError
from ..systems.trace import Ruled
from .messages import Messages, capitalized
from .rulebook import rule_texts

_BOOKKEEPING = frozenset(Event.__struct_fields__)
_CREATURE_DETAILS = ("creature", "target")
_ROUTINE = frozenset({"str", "dex", "con", "int", "wis", "cha", "ranks", "base save", "base attack", "earlier foes"})
"""Sources that are not worth a mention when they give nothing."""


def telling(total: Total) -> list[Term]:
    return [term for term in total.terms if term.value or term.source not in _ROUTINE]


class LogEntry(Struct, frozen=True):
    """One line of the log."""

    event: Event
    """The referee's record of it, which may hold more than the side knows."""
    text: str
    dice: str
    """The figures behind it, such as "14 + 11 = 25 against AC 15". Empty if there are none to show."""
    die: int | None
    """The face of its d20, if one was rolled in the open."""
    outcome: str
    creature: int | None
    """Its main creature, if the side can see it."""

    def __str__(self) -> str:
        return f"{self.text} ({self.dice})" if self.dice else self.text


class Narrator:
    def __init__(self, messages: Messages, names: Mapping[int, str]) -> None:
        self.say = messages
        self._names = names

    def creature(self, creature: int | str | None, unseen: Sequence[int] = ()) -> str:
        if isinstance(creature, str):
            return self.say.name(creature)
        return self.say.name("something" if creature is None or creature in unseen else self._names.get(creature, "?"))

    def shown(self, value: object) -> str:
        if isinstance(value, Total):
            return str(value.value)
        if isinstance(value, Roll):
            faces = self.say("terms.faces", faces=", ".join(map(str, value.faces))) if value.faces else ""
            return f"{value.dice}{faces} = {value.total}"
        if isinstance(value, tuple):
            shown = ", ".join(map(self.shown, value))
            return f"({shown})" if value and isinstance(value[0], int) else shown or self.say.name("none")
        return self.say.name(value) if isinstance(value, str) else str(value)

    def _key(self, section: str, event: Event, outcome: str) -> str | None:
        stem = f"{section}.{type_name(type(event).__name__)}"
        return next((key for key in (f"{stem}.{outcome}", f"{stem}.any", stem) if key in self.say), None)

    def _filled(self, key: str, event: Event, unseen: Sequence[int]) -> str:
        """Empty if it would show a roll that the event does not have."""
        values = {}
        for slot in self.say.slots(key):
            value = getattr(event, slot.removeprefix("plus_"), f"{{{slot}}}")
            if slot in event.involves:
                values[slot] = self.creature(value, unseen)
            elif slot == "roll" and value is None:
                return ""
            elif slot.startswith("plus_") and isinstance(value, Total):
                values[slot] = f"{'−' if value.value < 0 else '+'} {abs(value.value)}"
            else:
                values[slot] = self.shown(value)
        return self.say(key, **values)

    def entry(self, event: Event, unseen: tuple[int, ...] | None = None) -> LogEntry:
        outcome = event.outcome if unseen is None else event.outcome_seen(unseen)
        key, dice_key = self._key("events", event, outcome), self._key("dice", event, outcome)
        hidden = unseen or ()
        if isinstance(event, Ruled):
            text = self._ruling(event)
        else:
            text = self._filled(key, event, hidden) if key else self._plainly(event, hidden)
        main = next((creature for creature in event.creatures[:1] if creature not in hidden), None)
        dice = self._filled(dice_key, event, hidden) if dice_key else ""
        return LogEntry(event, capitalized(text), dice, getattr(event, "die", None) if dice else None, outcome, main)

    def _plainly(self, event: Event, unseen: Sequence[int]) -> str:
        """For a host's event that has no sentence."""
        fields = ((field, getattr(event, field)) for field in event.__struct_fields__ if field not in _BOOKKEEPING)
        facts = (f"{f} {self.creature(v, unseen) if f in event.involves else self.shown(v)}" for f, v in fields)
        return f"{type_name(type(event).__name__).replace('-', ' ')}: {', '.join(facts)}"

    def rule_text(self, rule: str) -> str:
        key = f"rules.{rule}"
        return self.say(key) if key in self.say else rule_texts(self.say.lang).get(rule, rule)

    def _ruling(self, event: Ruled) -> str:
        who = " → ".join(self.creature(creature) for creature in event.creatures)
        text = self.rule_text(event.overruled_by or event.rule)
        if event.overruled_by:
            text = self.say("terms.overruled", rule=event.overruled_by, says=text)
        text = self.say("terms.about", who=who, says=text) if who else text
        return text if event.value is None else f"{text} ({event.value})"

    def describe(self, event: Event) -> str:
        return str(self.entry(event, None))

    def log(self, events: Iterable[Event], side: str | None) -> Iterator[LogEntry]:
        for event in events:
            witness = next((witness for witness in event.witnesses if witness.side == side), None)
            if event.in_log and (witness or side is None):
                yield self.entry(event, witness.unseen if witness else None)

    def refusal(self, error: IllegalActionError) -> str:
        key = f"refusals.{error.reason}"
        return self.sentence(key, error.details) if key in self.say else error.reason

    def sentence(self, key: str, details: Mapping[str, object]) -> str:
        values = {
            slot: self.creature(value) if slot in _CREATURE_DETAILS and isinstance(value, int) else self.shown(value)
            for slot, value in details.items()
        }
        return capitalized(self.say(key, **values))

    def tree(self, events: Iterable[Event]) -> Iterator[str]:
        """Each event under its cause, with the terms of its totals."""
        listed = list(events)
        ids = {event.id for event in listed}
        effects: dict[int | None, list[Event]] = {}
        for event in listed:
            effects.setdefault(event.cause if event.cause in ids else None, []).append(event)
        waiting = [(event, 0) for event in reversed(effects.get(None, []))]
        while waiting:
            event, depth = waiting.pop()
            yield f"{'  ' * depth}{self.describe(event)}  [{event.rule}]"
            for name, total in event.totals.items():
                terms = ", ".join(self.term(term) for term in telling(total))
                yield f"{'  ' * depth}  · {self.say.name(name)} {total.value}" + (f" = {terms}" if terms else "")
            waiting += [(effect, depth + 1) for effect in reversed(effects.get(event.id, []))]

    def term(self, term: Term, *, with_fate: bool = True) -> str:
        kind = "" if term.bonus_type in ("untyped", term.source) else f" ({self.say.name(term.bonus_type)})"
        text = f"{term.value:+} {self.say.name(term.source)}{kind}"
        return (
            self.say("terms.cancelled", term=text, rule=term.cancelled_by) if term.cancelled_by and with_fate else text
        )
