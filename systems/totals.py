"""The totals that a stat block prints."""

from typing import NamedTuple

from ..components.items import Armed
from ..engine.modifiers import stack
from ..engine.play import Play
from . import figures
from .conditions import dex_denials
from .tactics import standing_armor_terms
from .weapons import strength_halves


class ArmorClasses(NamedTuple):
    ac: int
    touch: int
    flat_footed: int


def armor_classes(play: Play, creature: int) -> ArmorClasses:
    """Against any attacker. Not having acted yet is what `flat_footed` is for, so it leaves the other two alone."""
    terms = [*figures.armor_terms(play, creature), *standing_armor_terms(play, creature)]
    denied = any(rule != "condition.flat-footed" for rule in dex_denials(play, creature))
    off_guard = denied or not figures.has_feat(play, creature, "uncanny dodge")
    return ArmorClasses(
        figures.armor_class(terms, dex_denied=denied).value,
        figures.armor_class(terms, touch=True, dex_denied=denied).value,
        figures.armor_class(terms, dex_denied=off_guard).value,
    )


def attack_bonus(play: Play, creature: int, armed: Armed) -> int:
    """A weapon that can be thrown counts as a melee one, unless it has a printed bonus: that is for the throw."""
    weapon = armed.weapon
    ranged = weapon.ranged == "projectile" or (weapon.ranged == "thrown" and weapon.bonus is not None)
    return stack(figures.attack_terms(play, creature, weapon, ranged)).value


def damage_bonus(play: Play, creature: int, armed: Armed) -> int:
    halves = strength_halves(play, creature, armed.weapon, armed.off_hand)
    return stack(figures.damage_terms(play, creature, armed.weapon, halves)).value
