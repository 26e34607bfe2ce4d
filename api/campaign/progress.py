"""One party's way along the road, and its file."""

import secrets
from collections.abc import Iterable
from typing import Literal, Self
from zlib import crc32

import msgspec
from msgspec.structs import replace

from ...components.base import Count, Record
from ...errors import InvalidValueError, StonegazeError
from ...formats.codec import codec_for, encode
from ...formats.files import MAP_LIMIT, FilePath, check_nesting, decode_text, read_bytes
from ...formats.mistakes import MistakeError, blaming
from ...formats.scenarios import Scenario
from ...formats.versions import check_format
from ..ai import Players
from ..encounter import Encounter
from ..staging import stage
from .camp import Camp
from .heroes import clearing, equipped, step_in
from .road import CHAPTERS, HEROES, ROAD, WARES, scenario_of, spell_level

FORMAT = 1


class Campaign(Record, frozen=True, kw_only=True):
    """It never changes: each step gives a new one."""

    stonegaze: Literal["campaign"]
    format: int
    seed: int
    camps: tuple[Camp, ...]
    """The party as it stood before each fight so far, which is what a retry starts from."""
    at: Count
    """The camp that the party is in. It is not the last while an earlier fight is being replayed."""
    attempts: Count = 0
    """The fights begun. Each has other dice."""
    fight: str | None = None
    """The save of a fight that was left unfinished."""
    hints_shown: tuple[Count, ...] = ()

    @classmethod
    def new(cls, seed: int | None = None) -> Self:
        seed = secrets.randbits(32) if seed is None else seed
        return cls(stonegaze="campaign", format=FORMAT, seed=seed, camps=(Camp.first(),), at=0)

    @property
    def camp(self) -> Camp:
        return self.camps[self.at]

    @property
    def won(self) -> int:
        """How many of the fights have been won."""
        return len(self.camps) - 1

    @property
    def finished(self) -> bool:
        return self.won == len(CHAPTERS)

    @property
    def scenario(self) -> Scenario:
        return scenario_of(self.at)

    def _dice(self, purpose: str, number: int) -> int:
        return crc32(f"{self.seed} {self.at} {purpose} {number}".encode())

    def in_camp(self, camp: Camp) -> Self:
        """With this in place of the present camp."""
        return replace(self, camps=(*self.camps[: self.at], camp, *self.camps[self.at + 1 :]))

    def after_a_day(self) -> Self:
        return self.in_camp(self.camp.after_a_day(self._dice("day", self.camp.hours)))

    def going_to(self, chapter: int) -> Self:
        """In the camp before any fight that has been reached. Only an unfinished fight is given up."""
        if not 0 <= chapter <= self.won:
            raise MistakeError("campaign.not-reached")
        return replace(self, at=chapter, fight=None, hints_shown=())

    def marching(self, ai: Players = None) -> tuple[Self, Encounter]:
        """Begin the fight, or begin it again."""
        if self.at == len(CHAPTERS):
            raise MistakeError("campaign.not-reached")
        if self.camp.unfit:
            raise MistakeError("campaign.unfit")
        party = {hero.name: equipped(hero, self.camp.level) for hero in self.camp.heroes}
        fight = stage(self.scenario, seed=self._dice("fight", self.attempts), travellers=party, ai=ai)
        return replace(self.going_to(self.at), attempts=self.attempts + 1), fight

    def pausing(self, fight: Encounter, hints_shown: Iterable[int] = ()) -> Self:
        return replace(self, fight=fight.dumps(), hints_shown=tuple(sorted(hints_shown)))

    def after_victory(self, fight: Encounter) -> Self:
        """In the next camp. If the fight was replayed, all that had followed it is given up."""
        if fight.winner != self.scenario.player:
            raise MistakeError("campaign.not-won")
        camp = self.camp.after_victory(fight, self._dice("night", self.attempts))
        return replace(self, camps=(*self.camps[: self.at + 1], camp)).going_to(self.at + 1)

    def dumps(self) -> bytes:
        """What `load` reads."""
        return msgspec.json.encode(encode(self))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Raises `FileError`."""
        text = decode_text(read_bytes(path, MAP_LIMIT), str(path))
        check_nesting(text, str(path))
        with blaming(str(path)):
            try:
                document = msgspec.json.decode(text)
            except (msgspec.DecodeError, UnicodeError) as error:
                raise MistakeError("campaign.damaged", cause=error) from None
            if not isinstance(document, dict) or document.get("stonegaze") != "campaign":
                raise MistakeError("campaign.another-kind")
            check_format(document, FORMAT)
            campaign = codec_for().decode(document, cls)
            try:
                _check(campaign)
            except StonegazeError as error:
                raise MistakeError("campaign.damaged", cause=error) from None
        return campaign


def _check(campaign: Campaign) -> None:
    """Refuse what is well typed, but that no party could have come to."""
    numbers = [camp.chapter for camp in campaign.camps]
    if numbers != list(range(len(numbers))) or not campaign.at <= campaign.won <= len(CHAPTERS):
        raise InvalidValueError("$.camps")
    if campaign.fight is not None and campaign.at == len(CHAPTERS):
        raise InvalidValueError("$.fight")
    for camp in campaign.camps:
        if tuple(hero.name for hero in camp.heroes) != HEROES:
            raise InvalidValueError(f"$.camps[{camp.chapter}].heroes")
        with clearing() as place:
            for number, hero in enumerate(camp.heroes):
                known = ROAD.casters[hero.name].spells if hero.name in ROAD.casters else ()
                if (
                    place.sheet(step_in(place, hero))["name"] != hero.name
                    or not WARES.keys() >= {*hero.pack, *hero.bought}
                    or not all(spell in known for spell in hero.spells)
                    or any(hero.free_slots(spell_level(spell)) < 0 for spell in hero.spells)
                    or not hero.can_reach(camp.level)
                ):
                    raise InvalidValueError(f"$.camps[{camp.chapter}].heroes[{number}]")
