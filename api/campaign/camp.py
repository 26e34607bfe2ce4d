"""The party before one of the fights. Each choice gives a new camp, or raises a `MistakeError` that says why not."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from ... import events
from ...components.base import Bonus, Count, Record
from ...components.body import Health, HitDice
from ...formats.mistakes import MistakeError
from ...formats.scenario_story import Wording
from ..encounter import Encounter
from .ailments import ailments, is_fit, perform
from .heroes import SIDE, Hero, bare, clearing, gain_a_level, preparing, recruit, slain, step_in, still_carried
from .road import HEROES, ROAD, WARES, Rite, level_at, spell_level, suggested

NIGHT, DAY = 8, 24  # hours
_NEWS = (
    events.AbilityLost,
    events.AbilityRegained,
    events.DiseaseEnded,
    events.FellIll,
    events.LevelGained,
    events.LevelLost,
    events.NegativeLevelsEnded,
    events.Revived,
    events.SaveRolled,
)
_LONGEST_REPORT = 200


class Camp(Record, frozen=True):
    chapter: Count
    """The number of the fight that comes next, from 0."""
    heroes: tuple[Hero, ...]
    gold: Bonus
    """Below 0, it is owed to the shrine."""
    hours: Count = 0
    """Since the party set out."""
    report: tuple[Wording, ...] = ()
    """What has befallen them here."""

    @classmethod
    def first(cls) -> Self:
        return cls(0, tuple(recruit(name, level_at(0)) for name in HEROES), ROAD.purse).with_suggested_spells()

    @property
    def level(self) -> int:
        return level_at(self.chapter)

    @property
    def unfit(self) -> list[str]:
        """The heroes who cannot march until the shrine has seen to them."""
        return [hero.name for hero in self.heroes if not is_fit(hero, self.level)]

    def hero(self, name: str) -> Hero:
        return self.heroes[HEROES.index(name)]

    def _with(self, hero: Hero, cost: int = 0) -> Self:
        heroes = tuple(hero if other.name == hero.name else other for other in self.heroes)
        return replace(self, heroes=heroes, gold=self.gold - cost)

    def prepare(self, name: str, spell: str) -> Self:
        hero = self.hero(name)
        if not hero.slots or spell not in ROAD.casters[name].spells:
            raise MistakeError("campaign.not-on-offer", spell)
        if hero.free_slots(spell_level(spell)) < 1:
            raise MistakeError("campaign.no-slot", level=spell_level(spell))
        return self._with(replace(hero, spells=(*hero.spells, spell)))

    def unprepare(self, name: str, spell: str) -> Self:
        hero = self.hero(name)
        if hero.spells.count(spell) <= hero.domain_spells.count(spell):
            raise MistakeError("campaign.domain-spell" if spell in hero.spells else "campaign.has-none")
        return self._with(replace(hero, spells=_less(hero.spells, spell)))

    def with_suggested_spells(self, names: Iterable[str] = HEROES) -> Self:
        for name in names:
            self = self._with(preparing(self.hero(name), suggested(self.chapter, name, "spells")))
        return self

    def buy(self, name: str, item: str) -> Self:
        hero, ware = self.hero(name), WARES.get(item)
        if ware is None or name not in ware.only:
            raise MistakeError("campaign.not-on-offer", item)
        if ware.price > self.gold:
            raise MistakeError("campaign.too-dear")
        return self._with(replace(hero, bought=(*hero.bought, item)), ware.price)

    def sell(self, name: str, item: str) -> Self:
        """What was bought here is taken back at its price, and anything else at half."""
        hero = self.hero(name)
        if item in hero.bought:
            return self._with(replace(hero, bought=_less(hero.bought, item)), -WARES[item].price)
        if item not in hero.pack:
            raise MistakeError("campaign.has-none")
        return self._with(replace(hero, pack=_less(hero.pack, item)), -(WARES[item].price // 2))

    def suggested_gear(self) -> list[tuple[str, str]]:
        """Each hero and item that the coming fight calls for, and that the hero lacks."""
        return [
            (hero.name, item)
            for hero in self.heroes
            for item in (
                Counter(suggested(self.chapter, hero.name, "carried")) - Counter((*hero.pack, *hero.bought))
            ).elements()
        ]

    def rites_for(self, name: str) -> list[Rite]:
        return list(dict.fromkeys(ailment.rite for ailment in ailments(self.hero(name), self.level)))

    def after_rite(self, name: str, rite: Rite) -> Self:
        """The shrine gives credit, so no party is ever stranded."""
        if rite not in self.rites_for(name):
            raise MistakeError("campaign.no-need")
        hero = self.hero(name)
        with clearing() as place:
            creature = step_in(place, hero)
            happened = perform(place, creature, rite)
            if not _is_inert(place, creature):
                short = self.level - (place.get(creature, HitDice) or HitDice()).class_levels
                for _ in range(short if rite == "restore" else min(short, hero.level_owed)):
                    happened += gain_a_level(place, creature, hero)
                _close_wounds(place, creature)
                hero = replace(hero, level_owed=False)
            mended = replace(hero, body=bare(place.export(creature)))
            camp = self._told(_news(place, happened))._with(mended, ROAD.rites[rite])
        return camp if mended.level == hero.level else camp.with_suggested_spells([name])

    def after_a_day(self, seed: int) -> Self:
        """A day in bed heals ability damage, and lets diseases and negative levels run their course."""
        if ROAD.provisions > self.gold:
            raise MistakeError("campaign.too-dear")
        camp = replace(self, gold=self.gold - ROAD.provisions)._rested(DAY, seed)
        return replace(camp, heroes=tuple(preparing(hero, hero.spells) for hero in camp.heroes))

    def after_victory(self, fight: Encounter, seed: int) -> Self:
        """The next camp: the reward is counted, the party sleeps, and it rises in level if it is due to."""
        sheets = {creature: fight.sheet(creature) for creature in fight.creatures if fight.side(creature) == SIDE}
        survivors = {sheet["name"]: fight.export(creature) for creature, sheet in sheets.items()}
        rising, heroes = level_at(self.chapter + 1) > self.level, []
        for hero in self.heroes:
            if traveller := survivors.get(hero.name):
                heroes.append(Hero(hero.name, bare(traveller), (), still_carried(hero, traveller), (), rising))
            else:
                heroes.append(Hero(hero.name, slain(hero).body, (), (*hero.pack, *hero.bought), (), rising))
        gold = self.gold + ROAD.chapters[self.chapter].reward
        camp = replace(self, chapter=self.chapter + 1, heroes=tuple(heroes), gold=gold, report=())
        return camp._rested(NIGHT, seed).with_suggested_spells()

    def _rested(self, hours: int, seed: int) -> Self:
        """The dead are laid out, and their clocks stand still."""
        camp = replace(self, hours=self.hours + hours)
        with clearing(seed) as place:
            present = {step_in(place, hero): hero for hero in self.heroes}
            happened: list[events.Event] = []
            for hour in range(hours + 1):
                for creature, hero in list(present.items()):
                    if creature not in place.creatures:  # it died and rose within the hour
                        camp = camp._with(slain(present.pop(creature)))
                        continue
                    if not _is_inert(place, creature):
                        _close_wounds(place, creature)
                        if hour == hours and hero.level_owed:
                            happened += gain_a_level(place, creature, hero)
                            hero = replace(hero, level_owed=False)
                    present[creature] = replace(hero, body=bare(place.export(creature)))
                    camp = camp._with(present[creature])
                    if _is_inert(place, creature):
                        place.despawn(creature)
                        del present[creature]
                if hour < hours and present:
                    happened += place.rest(present, hours=1, in_bed=hours >= DAY)
            return camp._told(_news(place, happened))

    def _told(self, news: list[Wording]) -> Self:
        return replace(self, report=(*self.report, *news)[-_LONGEST_REPORT:])


def _less(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    place = names.index(name)
    return names[:place] + names[place + 1 :]


def _is_inert(place: Encounter, creature: int) -> bool:
    return not {"dead", "petrified"}.isdisjoint(place.sheet(creature)["conditions"])


def _close_wounds(place: Encounter, creature: int) -> None:
    """With a cleric and a wand in the party, hit points are never what it lacks."""
    health = place.get(creature, Health) or Health()
    if harm := max(health.damage, health.nonlethal):
        place.heal(creature, harm)


def _is_news(event: events.Event) -> bool:
    if isinstance(event, events.ConditionChanged):
        return event.condition in ("dead", "petrified", "blinded", "deafened")
    return isinstance(event, _NEWS)


def _news(place: Encounter, happened: list[events.Event]) -> list[Wording]:
    told = [event for event in happened if _is_news(event)]
    return list(map(Wording, place.log(told, side=SIDE, lang="en"), place.log(told, side=SIDE, lang="fr")))
