"""A hero between fights: a body with all that ails it, and a kit that is made up afresh for each fight."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from ...components.base import Component, Name, Record
from ...components.body import Health, HitDice
from ...components.drain import DrainedLevels, GainLevel, NegativeLevels, Nightfall, Rising
from ...components.magic import SpentPowers
from ...engine.events import Event
from ...engine.geometry import Grid
from ...formats.content import bundled_library
from ...formats.kits import is_prepared, powers_like, prepared
from ...systems.travel import Traveller
from ..encounter import Encounter
from .road import FIRST_LEVEL, ROAD, fixed_sheet, spell_level

C = TypeVar("C", bound=Component)
SIDE = "heroes"
_CLEARING = Grid.from_rows(["." * 12] * 3)


class Hero(Record, frozen=True):
    name: Name
    body: Traveller
    """With no gear and no spells."""
    spells: tuple[Name, ...] = ()
    """A name for each casting."""
    pack: tuple[Name, ...] = ()
    """What it bought at earlier camps."""
    bought: tuple[Name, ...] = ()
    """What it has bought at this one."""
    level_owed: bool = False
    """The others gained a level while it was dead or stone."""

    def part(self, kind: type[C]) -> C | None:
        return next((part for part in self.body.parts if isinstance(part, kind)), None)

    @property
    def level(self) -> int:
        return (self.part(HitDice) or HitDice()).class_levels

    @property
    def slots(self) -> tuple[int, ...]:
        """How many spells it prepares, from the 1st spell level up."""
        table = caster.slots if (caster := ROAD.casters.get(self.name)) else ((),)
        return table[min(max(self.level, 1), len(table)) - 1]

    @property
    def domain_spells(self) -> tuple[str, ...]:
        return ROAD.casters[self.name].domain[: len(self.slots)] if self.slots else ()

    def can_reach(self, level: int) -> bool:
        """Whether it is no higher than this, and every level that it lacks is on record."""
        lost = (self.part(DrainedLevels) or DrainedLevels()).lost
        return FIRST_LEVEL <= self.level + len(lost) <= level - self.level_owed

    def free_slots(self, level: int) -> int:
        room = self.slots[level - 1] if level <= len(self.slots) else 0
        return room - sum(spell_level(spell) == level for spell in self.spells)


@contextmanager
def clearing(seed: int = 0) -> Iterator[Encounter]:
    """Somewhere for the rules to work on the heroes."""
    with Encounter(_CLEARING, seed=seed, history=0) as place:
        yield place


def step_in(place: Encounter, hero: Hero) -> int:
    return place.spawn(hero.body, at=(3 * len(place.creatures), 1), side=SIDE)


def bare(traveller: Traveller) -> Traveller:
    """Without its kit. The party sees to it that a fallen friend does not rise."""
    kept = (e for e in traveller.held if e.granted_by is None and not is_prepared(e.trait))
    return Traveller(
        tuple(part for part in traveller.parts if not isinstance(part, Rising | SpentPowers)),
        tuple(entry for entry in kept if not isinstance(entry.trait, Nightfall)),
    )


def recruit(name: str, level: int) -> Hero:
    with clearing() as place:
        return Hero(name, bare(place.export(place.spawn(fixed_sheet(name, level), at=(0, 0), side=SIDE, name=name))))


def slain(hero: Hero) -> Hero:
    """For one whose body has left the fight, as those do that rise as undead."""
    parts = (Health(dead=True) if isinstance(part, Health) else part for part in hero.body.parts)
    return replace(hero, body=replace(hero.body, parts=tuple(parts)))


def gain_a_level(place: Encounter, creature: int, hero: Hero) -> list[Event]:
    """The one that it last lost, or else the next on its sheet."""
    level = (place.get(creature, HitDice) or HitDice()).class_levels
    lost = (place.get(creature, DrainedLevels) or DrainedLevels()).lost
    return place.apply(creature, GainLevel(lost[-1].level if lost else fixed_sheet(hero.name, level + 1).levels[-1]))


def preparing(hero: Hero, wishes: tuple[str, ...]) -> Hero:
    """With its domain spells, and as many of these as it has slots for."""
    hero = replace(hero, spells=hero.domain_spells)
    for spell in (Counter(wishes) - Counter(hero.spells)).elements():
        if hero.free_slots(spell_level(spell)) > 0:
            hero = replace(hero, spells=(*hero.spells, spell))
    return hero


def _with_best_spells_drained(hero: Hero) -> Traveller:
    """Each negative level keeps one of its highest spells from it, whatever it has prepared since."""
    drained = hero.part(NegativeLevels)
    if drained is None or not hero.spells:
        return hero.body
    best = iter(sorted(hero.spells, key=spell_level, reverse=True))
    levels = tuple(replace(level, spell=next(best, None)) for level in drained.held)
    spent = SpentPowers(tuple(level.spell for level in levels if level.spell))
    others = (part for part in hero.body.parts if part is not drained)
    return replace(hero.body, parts=(*others, NegativeLevels(levels), spent))


def _equip(place: Encounter, hero: Hero, level: int) -> int:
    sheet = fixed_sheet(hero.name, level)
    creature = step_in(place, replace(hero, body=_with_best_spells_drained(hero)))
    for item in sheet.wielded:
        place.give(creature, item, "wielded")
    for item in sheet.worn:
        place.give(creature, item, "worn")
    for item in (*sheet.carried, *map(bundled_library().item, (*hero.pack, *hero.bought))):
        place.give(creature, item)
    for model in prepared(sheet)[:1]:
        for power in powers_like(replace(model, caster_level=max(1, hero.level)), hero.spells, bundled_library()):
            place.add(creature, power)
    return creature


def equipped(hero: Hero, level: int) -> Traveller:
    """Ready to fight, with the gear of the sheet for this level."""
    with clearing() as place:
        return place.export(_equip(place, hero, level))


def sheet_of(hero: Hero, level: int) -> dict[str, Any]:
    """Its figures in the gear of this level. They are shared: do not change them."""
    return _sheet_of(Hero(hero.name, hero.body), level)


@lru_cache(maxsize=64)
def _sheet_of(hero: Hero, level: int) -> dict[str, Any]:
    with clearing() as place:
        return place.sheet(_equip(place, hero, level))


def still_carried(hero: Hero, traveller: Traveller) -> tuple[str, ...]:
    """What is left of its purchases. Weapons that it dropped are picked up again."""
    left = Counter(packed.item.name for packed in traveller.items if packed.item.charges)
    owned = Counter((*hero.pack, *hero.bought))
    lasting = Counter({name: count for name, count in owned.items() if bundled_library().item(name).weapon})
    return tuple((owned & left | lasting).elements())
