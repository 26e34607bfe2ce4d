"""A creature as a file or a host describes it, before it enters a fight."""

from typing import Annotated, Literal

from msgspec import Meta

from .base import AnyTrait, Bonus, Count, Name, Positive, Record, Squares
from .body import Abilities, Level, Saves, Speed
from .items import Item, Weapon
from .words import CreatureType, Size, Skill


class Creature(Record, frozen=True, kw_only=True):
    """Printed totals, parts, or both.

    A total that is given is kept exactly: whatever the parts do not explain becomes a modifier named "printed total".
    """

    name: Name
    hp: Positive
    ac: Bonus | None = None
    attacks: tuple[Weapon, ...] = ()
    """Natural weapons, and weapons that are always at hand, as a stat block lists them."""
    touch: Bonus | None = None
    flat_footed: Bonus | None = None
    initiative: Bonus | None = None
    grapple: Bonus | None = None
    saves: Saves | None = None
    skills: dict[Skill, Bonus] = {}  # noqa: RUF012 (msgspec copies it)

    size: Size = "medium"
    shape: Literal["tall", "long"] = "tall"
    reach: Squares | None = None
    space: Annotated[int, Meta(ge=1, le=6)] | None = None
    creature_type: CreatureType = "humanoid"
    subtypes: tuple[Name, ...] = ()
    species: Name | None = None
    cr: str | None = None
    art: str = ""
    abilities: Abilities = Abilities()
    speed: Speed = Speed()
    racial_hit_dice: Count = 1
    class_levels: Count = 0
    base_attack: Bonus = 0
    base_saves: Saves = Saves()
    skill_ranks: dict[Skill, Count] = {}  # noqa: RUF012
    levels: tuple[Level, ...] = ()
    """What its latest levels gave, the newest last. It is only a record: the other fields already count it."""
    traits: tuple[AnyTrait, ...] = ()
    wielded: tuple[Item, ...] = ()
    worn: tuple[Item, ...] = ()
    carried: tuple[Item, ...] = ()

    def __hash__(self) -> int:
        # Spells hold creatures, and the odds hash spells. The dicts above have no hash of their own.
        return hash((self.name, self.hp, self.attacks))
