"""Psionic classes: manifester level, powers known, and the one reserve of power points."""

from typing import NamedTuple

from ..components.drain import NegativeLevels
from ..components.magic import Power, PsionicClass, Spell
from ..components.psionics import Manifester, SpentPoints
from ..components.words import Ability
from ..engine.play import Play
from .figures import modifier
from .traits import held_by


class Progression(NamedTuple):
    """Each row goes by class level, from 1 to 20."""

    ability: Ability
    points: tuple[int, ...]
    known: tuple[int, ...]
    highest: tuple[int, ...]


_LEVELS = range(1, 21)
_FULL_POINTS = (2, 6, 11, 17, 25, 35, 46, 58, 72, 88, 106, 126, 147, 170, 195, 221, 250, 280, 311, 343)
CLASSES: dict[PsionicClass, Progression] = {
    "psion": Progression(
        "int",
        _FULL_POINTS,
        (3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 22, 24, 25, 27, 28, 30, 31, 33, 34, 36),
        tuple(min(9, (level + 1) // 2) for level in _LEVELS),
    ),
    "psychic warrior": Progression(
        "wis",
        (0, 1, 3, 5, 7, 11, 15, 19, 23, 27, 35, 43, 51, 59, 67, 79, 91, 103, 115, 127),
        tuple(_LEVELS),
        tuple(min(6, (level + 2) // 3) for level in _LEVELS),
    ),
    "wilder": Progression(
        "cha",
        _FULL_POINTS,
        tuple(1 + level // 2 for level in _LEVELS),
        tuple(min(9, max(1, level // 2)) for level in _LEVELS),
    ),
}


def cost_of(spell: Spell) -> int:
    return max(1, 2 * spell.level - 1)


def manifester_levels(play: Play, creature: int) -> dict[PsionicClass, int]:
    levels: dict[PsionicClass, int] = {}
    for entry in held_by(play, creature):
        if isinstance(trait := entry.trait, Manifester):
            levels[trait.psionic_class] = levels.get(trait.psionic_class, 0) + trait.level
    return levels


def _at(row: tuple[int, ...], level: int) -> int:
    return row[min(level, len(row)) - 1]


def full_reserve(play: Play, creature: int) -> int:
    return sum(
        _at(CLASSES[name].points, level) + max(0, modifier(play, creature, CLASSES[name].ability)) * level // 2
        for name, level in manifester_levels(play, creature).items()
    )


def points_left(play: Play, creature: int) -> int:
    drained = sum(level.points for level in (play.get(creature, NegativeLevels) or NegativeLevels()).held)
    return max(0, full_reserve(play, creature) - (play.get(creature, SpentPoints) or SpentPoints(0)).amount - drained)


def known_powers(play: Play, creature: int) -> list[Power]:
    """Of those listed for each class, the first that its level allows."""
    listed = [entry.trait for entry in held_by(play, creature) if isinstance(entry.trait, Power)]
    known: list[Power] = []
    for name, level in manifester_levels(play, creature).items():
        fit = [p for p in listed if p.psionic_class == name and p.spell.level <= _at(CLASSES[name].highest, level)]
        known += fit[: _at(CLASSES[name].known, level)]
    return known


def locked_powers(play: Play, creature: int) -> list[str]:
    return [level.power for level in (play.get(creature, NegativeLevels) or NegativeLevels()).held if level.power]
