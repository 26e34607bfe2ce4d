"""Creatures that are here only for as long as a spell lasts."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..components.body import Health
from ..components.shapes import Summon, Summoned
from ..components.turns import Order
from ..components.wards import Antimagic
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from ..errors import IllegalActionError
from .absence import send_away
from .casting import MayCast
from .effects import Delivery, bestow
from .figures import hp
from .making_room import room_for
from .sides import side_of
from .space import position
from .spawning import Spawn, spawn
from .traits import TraitEnded, held_by
from .turns import move_in_order

plugin = Plugin("summoning")

RULE = "d20.summoning"
MASTERLESS = "summoned"
"""The side of what no creature called up."""


class CreatureSummoned(Event, frozen=True):
    """`creature` is the summoner."""

    creature: int | None
    name: str
    found_room: bool

    @property
    def outcome(self) -> str:
        return "" if self.found_room else "no-room"


def is_summoned(play: Play, creature: int) -> bool:
    return any(isinstance(entry.trait, Summoned) for entry in held_by(play, creature))


@plugin.resolves(Summon)
def summon(play: Play, effect: Summon, delivery: Delivery) -> None:
    caster = delivery.source
    near = delivery.at or (delivery.template.origin if delivery.template else position(play, delivery.target))
    for _ in range(play.roll(caster or TABLE, effect.count).total):
        at = room_for(play, effect.creature, near)
        with play.because(play.emit(CreatureSummoned(caster, effect.creature.name, at is not None, rule=RULE))):
            if at is None:
                return
            side = side_of(play, caster) if caster else MASTERLESS
            newcomer = spawn(play, Spawn(effect.creature, at, side), mid_action=True)
            if caster and play.has(TABLE, Order):
                move_in_order(play, newcomer, caster, after=True)
            bestow(play, Summoned(), replace(delivery, rule=RULE), newcomer)


@plugin.answers(MayCast)
def the_summoned_cannot_summon(play: Play, question: MayCast) -> None:
    if is_summoned(play, question.caster) and any(isinstance(effect, Summon) for effect in question.spell.effects):
        raise IllegalActionError(RULE, "cannot-summon", creature=question.caster)


@plugin.after(TraitEnded)
def go_with_the_spell(play: Play, event: TraitEnded) -> None:
    if isinstance(event.trait, Summoned):
        send_away(play, event.creature, RULE)


@plugin.settles(order=26)
@plugin.needs(Summoned, Antimagic)
def vanish_when_slain(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        summoned = play.has(creature, Summoned) or (play.has(creature, Antimagic) and is_summoned(play, creature))
        if summoned and (play.need(creature, Health).dead or hp(play, creature) <= 0):
            send_away(play, creature, RULE)
