"""What the camp has on offer to one hero, as rows: spells, gear and rites."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from ...api.campaign.ailments import Ailment, ailments
from ...api.campaign.camp import Camp
from ...api.campaign.heroes import Hero
from ...api.campaign.road import ROAD, spell_level, suggested
from ...formats.content import bundled_library
from ..game.spellbook import icon_of
from .page import CampaignPage

Deed: TypeAlias = Callable[[], Camp]
_RITE_ICONS = {"flesh": "petrified", "raise": "dead", "uncurse": "dispel", "cure": "diseased", "restore": "heal"}


class Offer(NamedTuple):
    key: str
    icon: str
    label: str
    detail: str
    take: Deed
    give_up: Deed | None = None
    """With it, the row counts how many the hero has. Without, it is one purchase."""
    owned: int = 0
    price: str = ""
    is_suggested: bool = False


def spells(page: CampaignPage, camp: Camp, hero: Hero, level: int) -> Iterator[Offer]:
    advised = suggested(camp.chapter, hero.name, "spells")
    for name in (name for name in ROAD.casters[hero.name].spells if spell_level(name) == level):
        yield Offer(
            name,
            icon_of(bundled_library().spell(name)),
            page.words.label(name),
            page.text(f"spell.{name}"),
            partial(camp.prepare, hero.name, name),
            partial(camp.unprepare, hero.name, name),
            hero.spells.count(name),
            is_suggested=name in advised,
        )


def gear(page: CampaignPage, camp: Camp, hero: Hero) -> Iterator[Offer]:
    """What the coming fight calls for is first."""
    advised = suggested(camp.chapter, hero.name, "carried")
    for ware in sorted((ware for ware in ROAD.wares if hero.name in ware.only), key=lambda w: w.item not in advised):
        item = bundled_library().item(ware.item)
        if item.weapon:
            icon = "ranged-attack" if item.weapon.ranged else "attack"
        else:
            icon = {"potion": "potion", "scroll": "cast", "flour": "flour"}.get(item.use or "", "items")
        yield Offer(
            ware.item,
            icon,
            page.words.label(ware.item),
            page.text(f"spell.{item.spell.name}" if item.spell else f"ware.{ware.item}"),
            partial(camp.buy, hero.name, ware.item),
            partial(camp.sell, hero.name, ware.item),
            (*hero.pack, *hero.bought).count(ware.item),
            page.gold(ware.price),
            ware.item in advised,
        )


def rites(page: CampaignPage, camp: Camp) -> Iterator[Offer]:
    """For the whole party."""
    for hero in camp.heroes:
        troubles = ailments(hero, camp.level)
        for rite in camp.rites_for(hero.name):
            yield Offer(
                f"{rite} {hero.name}",
                _RITE_ICONS[rite],
                f"{page.words.label(hero.name)} · {page.text(f'rite.{rite}')}",
                ", ".join(ailment_label(page, ailment) for ailment in troubles if ailment.rite == rite),
                partial(camp.after_rite, hero.name, rite),
                price=page.gold(ROAD.rites[rite]),
            )


def ailment_label(page: CampaignPage, ailment: Ailment) -> str:
    return page.text(f"ailment.{ailment.kind}", name=page.words.label(ailment.name), count=ailment.amount)
