"""What each creature knows of each other one."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter
from typing import ClassVar, get_args

from msgspec.structs import replace

from ..components.body import Identity, Side
from ..components.knowledge import Contact, Knowledge, Noticed
from ..components.words import Awareness
from ..engine.events import Event, Witness
from ..engine.geometry import Cell, measure
from ..engine.play import Play, Witnesses
from ..engine.plugin import Plugin
from .conditions import SENSELESS, conditions
from .sides import are_allies, members, side_of
from .space import position, space
from .trace import report

plugin = Plugin("knowledge")

LEVELS: tuple[Awareness, ...] = get_args(Awareness)
RANK = {level: rank for rank, level in enumerate(LEVELS)}
_UNNOTICED = Noticed()
_SUBJECT = attrgetter("creature")  # contacts are kept in this order
COMPASS = dict(
    zip(
        ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0)),
        ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west", "overhead"),
        strict=True,
    )
)


class AwarenessChanged(Event, frozen=True):
    creature: int
    other: int
    level: Awareness

    involves: ClassVar = ("creature", "other")
    audience: ClassVar = "referee"

    @property
    def outcome(self) -> str:
        return self.level


class Perceived(Event, frozen=True):
    """A creature has learned more than its side knew, of something that it cannot see."""

    creature: int
    level: Awareness
    heading: Cell | None = None

    audience: ClassVar = "own side"

    @property
    def outcome(self) -> str:
        return "overhead" if self.heading == (0, 0) else self.level

    @property
    def bearing(self) -> str:
        return COMPASS[self.heading or (0, 0)]


def contacts(play: Play, observer: int) -> tuple[Contact, ...]:
    knowledge: Knowledge | None = play.rows[observer].get(Knowledge)
    return knowledge.contacts if knowledge else ()


def contact_with(play: Play, observer: int, target: int) -> Contact | None:
    knowledge = play.rows[observer].get(Knowledge)
    known: tuple[Contact, ...] = knowledge.contacts if knowledge else ()
    place = bisect_left(known, target, key=_SUBJECT)
    return known[place] if place < len(known) and known[place].creature == target else None


def noticed(play: Play, creature: int) -> Noticed:
    return play.get(creature, Noticed) or _UNNOTICED


def awareness(play: Play, observer: int, target: int) -> Awareness:
    if observer == target:
        return "seen"
    contact = contact_with(play, observer, target)
    return contact.level if contact else "unaware"


def side_awareness(play: Play, side: str, target: int) -> Awareness:
    """Whether any of a side sees it or has its square. Allies call out to each other, so a side knows its own."""
    if not play.has(target, Side):
        return "unaware"
    if side_of(play, target) == side or side in _sides(play, noticed(play, target).seen_by):
        return "seen"
    return "located" if side in _sides(play, noticed(play, target).located_by) else "unaware"


def is_awake(play: Play, creature: int) -> bool:
    return SENSELESS.isdisjoint(conditions(play, creature))


def _sides(play: Play, creatures: Iterable[int]) -> set[str]:
    rows = play.rows
    return {side.name for creature in creatures if (side := rows[creature].get(Side))}


def contact_at(play: Play, observer: int, target: int, level: Awareness, rule: str) -> Contact:
    """What knowing this much of it amounts to, now. Short of its square, the last known one is kept."""
    if level == "located":
        return Contact(target, level, rule, position(play, target))
    known = contact_with(play, observer, target)
    contact = Contact(target, level, rule, known.at if known else None)
    if level != "direction":
        return contact
    (own, own_side), (other, other_side) = space(play, observer), space(play, target)
    dx, dy = (2 * (other[axis] - own[axis]) + other_side - own_side for axis in (0, 1))
    return replace(contact, origin=own[:2], heading=measure.heading((dx, dy, 0))[:2])


def learn(play: Play, observer: int, target: int, level: Awareness, rule: str) -> None:
    """Learn of an unseen creature by other means than sight, unless more is known already."""
    if is_awake(play, observer) and RANK[level] >= RANK[awareness(play, observer, target)]:
        record(play, observer, target, contact_at(play, observer, target, level, rule), rule)


def record(
    play: Play, observer: int, target: int, contact: Contact | None, rule: str, rulings: Iterable[Event] = ()
) -> None:
    """`rulings` go into the trace if this changes how well a foe is known."""
    known = contact_with(play, observer, target)
    if contact == known:
        return
    was, level = known.level if known else "unaware", contact.level if contact else "unaware"
    old = contacts(play, observer)
    place = bisect_left(old, target, key=_SUBJECT)
    play.set(observer, Knowledge(old[:place] + ((contact,) if contact else ()) + old[place + (known is not None) :]))
    news = level != "seen" and side_awareness(play, side_of(play, observer), target) == "unaware"
    if level != was:
        _file_under(play, target, observer, level)
    if level != was and not are_allies(play, observer, target):
        with play.because(play.emit(AwarenessChanged(observer, target, level, rule=rule))):
            report(play, rulings)
    sharper = RANK[level] > RANK[was] or (contact and known and level == was and contact.heading != known.heading)
    if contact and news and sharper:
        play.emit(Perceived(observer, level, contact.heading, rule=rule))


def _file_under(play: Play, target: int, observer: int, level: Awareness) -> None:
    old = noticed(play, target)
    groups = [old.seen_by, old.located_by, old.sensed_by]
    for number, group in enumerate(groups):
        if observer in group:
            groups[number] = tuple([other for other in group if other != observer])
    if level != "unaware":
        number = {"seen": 0, "located": 1}.get(level, 2)
        groups[number] = tuple(sorted((*groups[number], observer)))
    play.set(target, Noticed(*groups))


def forget(play: Play, leaver: int) -> None:
    for observer in play.holders(Knowledge):
        if contact_with(play, observer, leaver):
            play.set(observer, Knowledge(tuple(c for c in contacts(play, observer) if c.creature != leaver)))
    for contact in contacts(play, leaver):
        if play.has(contact.creature, Identity):
            _file_under(play, contact.creature, leaver, "unaware")


@plugin.answers(Witnesses)
def who_perceives(play: Play, question: Witnesses) -> None:
    event = question.event
    if event.audience == "referee":
        return
    if event.audience == "everyone":
        question.sides += [Witness(side) for side in sorted(members(play))]
        return
    watchers = {creature: _sides(play, (creature, *noticed(play, creature).seen_by)) for creature in event.creatures}
    if not watchers:
        return
    main = next(iter(watchers))
    if event.audience == "onlookers":
        sides = set().union(*watchers.values())
    else:
        sides = watchers[main] if event.audience == "watchers" else _sides(play, [main])
    for side in sorted(sides):
        question.sides.append(Witness(side, tuple([c for c, seeing in watchers.items() if side not in seeing])))
