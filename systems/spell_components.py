"""What a spell needs of its caster: a voice, a free hand, and any costly material or focus."""

from ..components.items import Item
from ..components.magic import Spell
from ..engine.play import Play
from ..errors import IllegalActionError
from .conditions import check_able, inability
from .inventory import carried, has_a_free_hand, spend_charge
from .trace import ruled

RULE = "d20.spell-components"


def _carrying(play: Play, caster: int, name: str) -> int | None:
    return next((i for i in carried(play, caster) if play.need(i, Item).name.casefold() == name.casefold()), None)


def check_components(play: Play, caster: int, spell: Spell) -> None:
    check_able(play, caster, "use components")
    if "verbal" in spell.components and inability(play, caster, "speak"):
        raise IllegalActionError(RULE, "cannot-speak", creature=caster)
    if "somatic" in spell.components and not has_a_free_hand(play, caster):
        raise IllegalActionError(RULE, "no-hand-for-gestures", creature=caster, name=spell.name)
    for needed in filter(None, (spell.material, spell.focus)):
        if _carrying(play, caster, needed) is None:
            raise IllegalActionError(RULE, "lacks-component", creature=caster, name=spell.name, item=needed)


def use_up_material(play: Play, caster: int, spell: Spell) -> None:
    ruled(play, RULE, caster)
    if spell.material and (item := _carrying(play, caster, spell.material)):
        spend_charge(play, item)
