"""What is fixed in the campaign: its chapters, the heroes' sheets, the spell lists and the prices."""

from functools import cache
from typing import Literal, TypeAlias

import msgspec

from ...components.base import Record
from ...components.creature import Creature
from ...formats.bundle import toml_asset
from ...formats.content import bundled_library
from ...formats.scenarios import Scenario, read_scenario

HEROES = ("Fighter", "Rogue", "Cleric", "Wizard")
FIRST_LEVEL = 7
Rite: TypeAlias = Literal["flesh", "raise", "uncurse", "cure", "restore"]


class Chapter(Record, frozen=True):
    scenario: str
    level: int
    reward: int
    emblem: str


class Ware(Record, frozen=True):
    item: str
    price: int
    only: tuple[str, ...] = HEROES
    """The heroes who can use it."""


class Caster(Record, frozen=True):
    slots: tuple[tuple[int, ...], ...]
    spells: tuple[str, ...]
    domain: tuple[str, ...] = ()
    """For each spell level, the spell that is always prepared once."""


class Road(Record, frozen=True):
    purse: int
    provisions: int
    chapters: tuple[Chapter, ...]
    wares: tuple[Ware, ...]
    rites: dict[Rite, int]
    casters: dict[str, Caster]


ROAD = msgspec.convert(toml_asset("campaign/road.toml"), Road)
CHAPTERS = tuple(chapter.scenario for chapter in ROAD.chapters)
WARES = {ware.item: ware for ware in ROAD.wares}


@cache
def scenario_of(chapter: int) -> Scenario:
    return read_scenario(CHAPTERS[chapter])


def level_at(chapter: int) -> int:
    """After the last chapter, the heroes stay as they were."""
    return ROAD.chapters[min(chapter, len(CHAPTERS) - 1)].level


@cache
def fixed_sheet(hero: str, level: int) -> Creature:
    return bundled_library().creature(hero if level <= FIRST_LEVEL else f"level {level} {hero}")


@cache
def spell_level(spell: str) -> int:
    return bundled_library().spell(spell).level


@cache
def suggested(chapter: int, hero: str, what: Literal["spells", "carried"]) -> tuple[str, ...]:
    """The kit that the hero has when the encounter is played alone."""
    places = toml_asset(f"scenarios/{CHAPTERS[chapter]}.toml")["place"] if chapter < len(CHAPTERS) else ()
    own = (place for place in places if place.get("name", place["creature"]).lower() == hero.lower())
    return tuple(name for place in own for name in place.get(what, ()))
