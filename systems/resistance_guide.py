"""Whether spell resistance applies to a spell: by its own flag, or else by the guide to its school."""

from collections.abc import Iterator
from typing import get_args

from ..components.base import Effect, PlaceEffect
from ..components.effects import Damage, Grant, Heal, Kill
from ..components.magic import Spell
from ..components.senses import Concealed, Darkvision, Detection, Invisible, SeeInvisible
from ..components.spell_effects import Outlined, Recur, Saving, SpectralHand, TrueSight, When
from ..components.words import Energy

_OF_THE_SENSES = (Concealed, Darkvision, Detection, Invisible, Outlined, SeeInvisible, TrueSight)
_ENERGIES = (*get_args(Energy), "force", "positive", "negative")


def plain_effects(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    """With those that hold others opened up."""
    for effect in effects:
        if isinstance(effect, Saving | When | Recur):
            yield from plain_effects((*effect.effects, *getattr(effect, "if_saved", getattr(effect, "otherwise", ()))))
        else:
            yield effect


def all_effects(spell: Spell) -> list[Effect]:
    return list(plain_effects((*spell.effects, *(effect for hazard in spell.hazards for effect in hazard.effects))))


def _grants(effect: Effect, kinds: tuple[type, ...]) -> bool:
    return isinstance(effect, Grant) and isinstance(effect.trait, kinds)


def _by_school(spell: Spell, direct: list[Effect], only_senses: bool) -> tuple[bool, str]:
    energy = any(isinstance(e, Heal) or (isinstance(e, Damage) and e.damage_type in _ENERGIES) for e in direct)
    harms = any(isinstance(effect, Damage | Kill) for effect in direct)
    return {
        "abjuration": (bool(direct) and not only_senses, "sr.school-abjuration"),
        "conjuration": (energy, "sr.school-conjuration"),
        "divination": (False, "sr.school-divination"),
        "enchantment": (True, "sr.school-enchantment"),
        "evocation": (harms, "sr.school-evocation"),
        "illusion": (harms or "phantasm" in spell.descriptors, "sr.school-illusion"),
        "necromancy": (bool(direct) and not any(_grants(e, (SpectralHand,)) for e in direct), "sr.school-necromancy"),
        "transmutation": (bool(direct), "sr.school-transmutation"),
    }[spell.school]


def resistance_to(spell: Spell) -> tuple[bool, str]:
    """With the rule that says so."""
    if spell.spell_resistance is not None:
        on_its_gear = spell.spell_resistance and spell.on_squares
        return spell.spell_resistance, "sr.direct-only" if on_its_gear else "sr.spell-flag"
    direct = [effect for effect in all_effects(spell) if not isinstance(effect, PlaceEffect)]
    only_senses = bool(direct) and all(_grants(effect, _OF_THE_SENSES) for effect in direct)
    if only_senses and spell.school not in ("abjuration", "divination"):
        return False, "sr.deceive-or-reveal"
    return _by_school(spell, direct, only_senses)
