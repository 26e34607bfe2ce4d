"""What each creature knows of each other one, kept up to date as things move and change."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, get_args

from ..components.base import Bookkeeping, Traits
from ..components.body import Health, Identity, Position, Side
from ..components.conditions import Conditions
from ..components.senses import Contact, Knowledge, Noticed
from ..components.turns import MapEdits, Tactic
from ..components.words import Awareness
from ..engine.events import Event, Witness
from ..engine.geometry import Cube
from ..engine.play import Play, Witnesses
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from .conditions import SENSELESS, conditions
from .sight import look
from .space import are_allies, position, side_of

plugin = Plugin("knowledge")

HORIZON = 120
"""Nobody is seen from farther: it is the longest shot of a shortbow."""
LEVELS: tuple[Awareness, ...] = get_args(Awareness)
_UNNOTICED = Noticed()
# Changes to these never matter to sight, except through the conditions and other traits that they bring.
_UNSEEING = (Bookkeeping, Traits, Health, Tactic)


class AwarenessChanged(Event, frozen=True):
    creature: int
    other: int
    level: Awareness

    involves: ClassVar = ("creature", "other")
    audience: ClassVar = "referee"

    @property
    def outcome(self) -> str:
        return self.level


def contacts(play: Play, observer: int) -> tuple[Contact, ...]:
    knowledge = play.get(observer, Knowledge)
    return knowledge.contacts if knowledge else ()


def contact_with(play: Play, observer: int, target: int) -> Contact | None:
    for contact in contacts(play, observer):
        if contact.creature == target:
            return contact
    return None


def awareness(play: Play, observer: int, target: int) -> Awareness:
    if observer == target:
        return "seen"
    contact = contact_with(play, observer, target)
    return contact.level if contact else "unaware"


def side_awareness(play: Play, side: str, target: int) -> Awareness:
    """The best that any of a side knows. Allies call out to each other, so a side always knows its own."""
    if not play.has(target, Side):
        return "unaware"
    if side_of(play, target) == side:
        return "seen"
    noticed = play.get(target, Noticed) or _UNNOTICED
    if side in _sides(play, noticed.seen_by):
        return "seen"
    return "located" if side in _sides(play, noticed.located_by) else "unaware"


def _sides(play: Play, creatures: Iterable[int]) -> set[str]:
    return {side.name for creature in creatures if (side := play.get(creature, Side))}


def learn(play: Play, observer: int, target: int, level: Awareness, rule: str) -> None:
    """Learn of an unseen creature by other means than sight, unless more is known already."""
    awake = SENSELESS.isdisjoint(conditions(play, observer))
    if awake and LEVELS.index(level) > LEVELS.index(awareness(play, observer, target)):
        at = position(play, target) if level == "located" else None
        _record(play, observer, target, Contact(target, level, at), rule)


def _record(play: Play, observer: int, target: int, contact: Contact | None, rule: str) -> None:
    was, level = awareness(play, observer, target), contact.level if contact else "unaware"
    others = [known for known in contacts(play, observer) if known.creature != target]
    play.set(observer, Knowledge(tuple(sorted([*others, contact] if contact else others, key=lambda c: c.creature))))
    if level == was or not play.has(target, Identity):
        return
    noticed = play.get(target, Noticed) or _UNNOTICED
    seen_by, located_by = set(noticed.seen_by) - {observer}, set(noticed.located_by) - {observer}
    if level in ("seen", "located"):
        (seen_by if level == "seen" else located_by).add(observer)
    play.set(target, Noticed(tuple(sorted(seen_by)), tuple(sorted(located_by))))
    if not are_allies(play, observer, target):
        play.emit(AwarenessChanged(observer, target, level, rule=rule))


def forget(play: Play, leaver: int) -> None:
    for observer in play.holders(Knowledge):
        if contact_with(play, observer, leaver):
            play.set(observer, Knowledge(tuple(c for c in contacts(play, observer) if c.creature != leaver)))
    for contact in contacts(play, leaver):
        noticed = play.get(contact.creature, Noticed) or _UNNOTICED
        seen_by, located_by = (
            tuple(c for c in group if c != leaver) for group in (noticed.seen_by, noticed.located_by)
        )
        play.set(contact.creature, Noticed(seen_by, located_by))


def _may_change_sight(play: Play, entity: int, old: Row) -> bool:
    new = play.rows[entity]
    return any(
        old.get(kind) is not new.get(kind)
        for kind in play.changed[entity]
        if kind in (Position, Conditions) or not issubclass(kind, _UNSEEING)
    )


@plugin.settles(order=60)
def refresh(play: Play, before: Mapping[int, Row]) -> None:
    if TABLE in before and before[TABLE].get(MapEdits) is not play.get(TABLE, MapEdits):
        stirred = play.holders(Position)
    else:
        stirred = [e for e, old in before.items() if play.has(e, Position) and _may_change_sight(play, e, old)]
    done: set[int] = set()
    for creature in stirred:
        at = position(play, creature)
        noticed = play.get(creature, Noticed) or _UNNOTICED
        in_touch = (*noticed.seen_by, *noticed.located_by, *(c.creature for c in contacts(play, creature)))
        for other in sorted({*play.near(at, HORIZON), *in_touch} - done - {creature}):
            if play.has(other, Position):
                _refresh_pair(play, creature, other, before)
                _refresh_pair(play, other, creature, before)
        done.add(creature)


def _refresh_pair(play: Play, observer: int, target: int, before: Mapping[int, Row]) -> None:
    known, at = contact_with(play, observer, target), position(play, target)
    eye = position(play, observer)
    sight = look(play, observer, target)
    too_far = max(abs(eye[0] - at[0]), abs(eye[1] - at[1])) > HORIZON
    if too_far:
        sight.hide("d20.total-concealment")
    hidden_by = sight.hidden_by
    if not hidden_by:
        if known is None or known.level != "seen":
            rule = sight.rulings[0].rule if sight.rulings else "d20.total-concealment"
            _record(play, observer, target, Contact(target, "seen"), rule)
        return
    absent = next((veil.rule for veil in sight.obscured if veil.absent), None)
    if not play.round:
        # Nothing is remembered from before the fight, but whoever chose not to look knows what at.
        chose_not_to = not (too_far or look(play, observer, target, eyes_open=True).hidden_by)
        _record(play, observer, target, Contact(target, "located", at) if chose_not_to else None, hidden_by[0])
    elif known is not None:
        last_at = _former_place(before, target, at) if known.level == "seen" else known.at
        moved = _former_place(before, target, at) != at
        if known.level == "seen" and not (moved or absent):
            _record(play, observer, target, Contact(target, "located", at), hidden_by[0])
        elif known.level != "unaware" and (moved or absent):
            stale = "invisibility.pinpoint-lost-on-move" if known.level == "located" else hidden_by[0]
            _record(play, observer, target, Contact(target, "unaware", last_at), absent or stale)
        elif known.level == "unaware" and known.at and max(abs(eye[0] - known.at[0]), abs(eye[1] - known.at[1])) <= 1:
            _record(play, observer, target, None, hidden_by[0])  # the last known square has been searched


def _former_place(before: Mapping[int, Row], creature: int, now: Cube) -> Cube:
    old = before[creature].get(Position) if creature in before else None
    return (old.x, old.y, old.z) if old else now


@plugin.answers(Witnesses)
def who_perceives(play: Play, question: Witnesses) -> None:
    event = question.event
    if event.audience == "referee":
        return
    if event.audience == "everyone":
        question.sides += [Witness(side) for side in sorted(_sides(play, play.holders(Side)))]
        return
    watchers = {
        creature: _sides(play, (creature, *(play.get(creature, Noticed) or _UNNOTICED).seen_by))
        for creature in event.creatures
    }
    if not watchers:
        return
    main = event.creatures[0]
    sides = {
        "onlookers": set().union(*watchers.values()),
        "watchers": watchers[main],
        "own side": _sides(play, [main]),
    }[event.audience]
    for side in sorted(sides):
        question.sides.append(Witness(side, tuple(c for c, seeing in watchers.items() if side not in seeing)))
