"""What took a creature's scores or levels. No sheet keeps that, so it is read from what the side witnessed."""

from collections.abc import Iterable, Mapping

from ...engine.events import Event
from ...events import (
    AbilityLost,
    AttackRolled,
    ConditionChanged,
    EnergyDrained,
    FellIll,
    PoisonMet,
    SaveRolled,
    SpellCast,
)
from ...systems.views import Figure

Origins = dict[tuple[int, str], tuple[str, ...]]
"""By creature and condition."""


def is_drained(figure: Figure) -> bool:
    return any(name in figure.conditions for name in ("ability damaged", "ability drained", "energy drained"))


def origins(trace: Iterable[Event], side: str, names: Mapping[int, str]) -> Origins:
    found: Origins = {}
    blamed: dict[int | None, str] = {}
    for event in trace:
        witness = next((each for each in event.witnesses if each.side == side), None)
        source = (_named_by(event, names, witness.unseen) if witness else "") or blamed.get(event.cause, "")
        if source:
            blamed[event.id] = source
        if isinstance(event, ConditionChanged) and not event.gained:
            found.pop((event.creature, event.condition), None)
        elif witness and source and (loss := _loss_in(event)):
            found[loss] = tuple(dict.fromkeys((*found.get(loss, ()), source)))
    return found


def _named_by(event: Event, names: Mapping[int, str], unseen: tuple[int, ...]) -> str:
    match event:
        case PoisonMet() | FellIll() | SpellCast():
            return event.name
        case SaveRolled():
            return event.against
        case AttackRolled():
            return "something" if event.attacker in unseen else names.get(event.attacker, "something")
    return ""


def _loss_in(event: Event) -> tuple[int, str] | None:
    if isinstance(event, AbilityLost) and event.amount:
        return event.creature, "ability drained" if event.drain else "ability damaged"
    return (event.creature, "energy drained") if isinstance(event, EnergyDrained) else None
