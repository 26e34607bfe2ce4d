"""Taking a creature from one encounter to the next, with its gear, its wounds and all that is pending."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..components.base import AnyComponent, Bookkeeping, Component, Held, Name, Record, Traits
from ..components.body import CREATURE_PARTS, Body, Identity, Squeezing
from ..components.gaze import Eyes
from ..components.items import Carried, Inventory, Item
from ..components.knowledge import Recognized
from ..components.senses import Hiding
from ..components.turns import Command
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import InvalidValueError
from .actions import Place
from .inventory import State, carried
from .spawning import Spawned, find_footing, take_place
from .spells import number_casting
from .traits import held_by, store
from .turns import NOT_YET_ACTED

plugin = Plugin("travel")

_LEFT_BEHIND = (Traits, Squeezing, Hiding, Recognized, Eyes)
_ESSENTIAL = tuple(kind for kind in CREATURE_PARTS if not issubclass(kind, Bookkeeping))


class Packed(Record, frozen=True):
    id: int
    item: Item
    state: State


class Traveller(Record, frozen=True):
    """A creature between encounters. In its traits, `due` counts the rounds that are left."""

    parts: tuple[AnyComponent, ...]
    held: tuple[Held, ...] = ()
    items: tuple[Packed, ...] = ()


class Arrive(Command, frozen=True):
    traveller: Traveller
    at: Place
    side: Name


def _travels(part: Component) -> bool:
    return part.travels and not isinstance(part, _LEFT_BEHIND)


def pack(play: Play, creature: int) -> Traveller:
    items = carried(play, creature)
    own = (e for e in held_by(play, creature) if e.granted_by in (None, *items) and e.trait != NOT_YET_ACTED)
    return Traveller(
        tuple(filter(_travels, play.rows[creature].stored())),
        tuple(
            replace(entry, clock=None, creator=None, due=entry.due and max(1, entry.due - play.time)) for entry in own
        ),
        tuple(Packed(item, play.need(item, Item), play.need(item, Carried).state) for item in items),
    )


def _renumbered(play: Play, held: tuple[Held, ...]) -> Iterator[Held]:
    """Each encounter counts its own castings, and two with one number would be dispelled as one."""
    numbers = {old: number_casting(play) for old in sorted({entry.origin.casting for entry in held if entry.origin})}
    for entry in held:
        yield replace(entry, origin=entry.origin and replace(entry.origin, casting=numbers[entry.origin.casting]))


@plugin.resolves(Arrive)
def arrive(play: Play, command: Arrive, *, mid_action: bool = False) -> None:
    traveller = command.traveller
    parts = {type(part): part for part in traveller.parts if _travels(part)}
    if missing := [kind.__name__ for kind in _ESSENTIAL if kind not in parts]:
        raise InvalidValueError(f"the traveller has no {missing[0]}")
    size = next(part.size for part in traveller.parts if isinstance(part, Body))
    entity = take_place(play, command.at, size, command.side)
    for part in parts.values():
        play.set(entity, part)
    new_ids = {packed.id: play.create() for packed in traveller.items}
    for packed in traveller.items:
        play.set(new_ids[packed.id], packed.item)
        play.set(new_ids[packed.id], Carried(entity, packed.state))
    play.set(entity, Inventory(tuple(new_ids.values())))
    unpacked = (
        replace(entry, granted_by=new_ids.get(entry.granted_by or 0), due=entry.due and play.time + entry.due)
        for entry in _renumbered(play, traveller.held)
    )
    store(play, entity, tuple(unpacked))
    name = play.need(entity, Identity).name
    with play.because(play.emit(Spawned(entity, name, rule="d20.space-and-reach"))):
        find_footing(play, entity, name, mid_action=mid_action)
