"""What is wrong with a hero, and which of the shrine's rites mends it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import asdict

from ...components.base import Effect
from ...components.conditions import Condition
from ...components.drain import AbilityLoss, NegativeLevels, Restoration
from ...components.effects import Revive, Unpetrify
from ...components.poisons import CureDisease, Diseased
from ...engine.events import Event
from ..encounter import Encounter
from .heroes import Hero, sheet_of
from .road import Rite

_HIGH_PRIEST = 20  # caster level
_EFFECTS: dict[Rite, tuple[Effect | str, ...]] = {
    "flesh": (Unpetrify(),),
    "raise": (Revive(whole=True),),
    "uncurse": ("remove curse", "remove blindness"),
    "cure": (CureDisease(),),
    "restore": (Restoration("greater"),),
}


class Ailment(NamedTuple):
    kind: str
    rite: Rite
    name: str = ""
    """Of the disease, the curse or the ability."""
    amount: int = 0


def ailments(hero: Hero, level: int) -> list[Ailment]:
    """`level` is the one that it should have. Of a corpse or a statue, nothing else is told."""
    conditions = sheet_of(hero, level)["conditions"]
    if "petrified" in conditions:
        return [Ailment("petrified", "flesh")]
    if "dead" in conditions:
        return [Ailment("dead", "raise")]
    return list(dict.fromkeys(_of_the_living(hero, level)))


def _of_the_living(hero: Hero, level: int) -> Iterator[Ailment]:
    for entry in hero.body.held:
        trait = entry.trait
        if isinstance(trait, Diseased):
            yield Ailment("diseased", "cure", trait.disease.name)
        elif entry.origin and "curse" in entry.origin.descriptors:
            yield Ailment("cursed", "uncurse", trait.source)
        elif isinstance(trait, Condition) and trait.name in ("blinded", "deafened") and entry.due is None:
            yield Ailment(trait.name, "uncurse")
    if drained := (hero.part(NegativeLevels) or NegativeLevels()).held:
        yield Ailment("energy-drained", "restore", amount=len(drained))
    if hero.level < level:
        yield Ailment("levels-lost", "restore", amount=level - hero.level)
    loss = hero.part(AbilityLoss) or AbilityLoss()
    for kind, points in (("ability-damaged", loss.damage), ("ability-drained", loss.drain)):
        yield from (Ailment(kind, "restore", ability, lost) for ability, lost in asdict(points).items() if lost)


def is_fit(hero: Hero, level: int) -> bool:
    return {"dead", "helpless"}.isdisjoint(sheet_of(hero, level)["conditions"])


def perform(place: Encounter, creature: int, rite: Rite) -> list[Event]:
    return [event for effect in _EFFECTS[rite] for event in place.apply(creature, effect, caster_level=_HIGH_PRIEST)]
