"""Acid that eats weapons and armor."""

from ..components.items import Carried, Item
from ..components.monster_attacks import Corrode, Corrosive
from ..engine.events import Event
from ..engine.modifiers import Term, Total
from ..engine.play import Play
from ..engine.plugin import Plugin
from .checks import saving_throw
from .effects import Delivery, affect
from .figures import ability_dc
from .inventory import carried, is_suit, part_with
from .strikes import BlowLanded
from .wrestling import CONSTRICTION

plugin = Plugin("corrosion")

RULE = "effect.from-actions"


class ItemDissolved(Event, frozen=True):
    creature: int
    name: str


def _in_use(play: Play, creature: int) -> list[tuple[int, Item]]:
    return [(e, play.need(e, Item)) for e in carried(play, creature) if play.need(e, Carried).state != "stowed"]


@plugin.resolves(Corrode)
def corrode(play: Play, effect: Corrode, delivery: Delivery) -> None:
    dc = delivery.dc if delivery.source is None else ability_dc(play, delivery.source, "con")
    terms = (Term(-effect.penalty, RULE, "engulfed"),) if effect.penalty else ()
    for entity, item in _in_use(play, delivery.target):
        if is_suit(item):
            play.then(_eat, delivery.target, entity, dc, terms)


@plugin.after(BlowLanded)
@plugin.needs(Corrosive)
def eat_weapon(play: Play, blow: BlowLanded) -> None:
    if blow.void or blow.swing.ranged or not play.has(blow.target, Corrosive):
        return
    for entity, item in _in_use(play, blow.attacker):
        if item.weapon and item.weapon.name == blow.swing.weapon.name:
            play.then(_eat, blow.attacker, entity, ability_dc(play, blow.target, "con"), ())
            return


@plugin.after(BlowLanded)
@plugin.needs(Corrosive)
def burn_the_held(play: Play, blow: BlowLanded) -> None:
    acid = play.get(blow.attacker, Corrosive)
    if acid and not blow.void and blow.swing.weapon.name == CONSTRICTION:
        play.then(affect, blow.target, acid.squeeze, Delivery(blow.attacker, "acid", acid.kind, rides=True))


def _eat(play: Play, bearer: int, entity: int, dc: Total, terms: tuple[Term, ...]) -> None:
    if entity not in carried(play, bearer):
        return
    name = play.need(entity, Item).name
    save = saving_throw(play, bearer, "ref", dc, frozenset({"acid"}), terms, "acid")
    if not save.success:
        with play.because(save), play.because(play.emit(ItemDissolved(bearer, name, rule=RULE))):
            part_with(play, entity, None)
