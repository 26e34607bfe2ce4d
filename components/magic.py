"""Spells, the special abilities that work like them, and lasting areas."""

from typing import ClassVar, Literal, TypeAlias

from ..errors import InvalidValueError
from .base import (
    AnyEffect,
    AnyTrait,
    Bonus,
    Bookkeeping,
    Component,
    Count,
    Duration,
    Kind,
    Name,
    Positive,
    Record,
    Squares,
    Supernatural,
    Timer,
    Trait,
)
from .words import Ability, CreatureType, DiceText, Save

Affects: TypeAlias = Literal["all", "others", "allies", "foes"]
"""Who counts, as seen from the creator. "allies" includes it."""
Range: TypeAlias = Literal["personal", "touch", "close", "medium", "long"] | Squares
School: TypeAlias = Literal[
    "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation"
]
Terrain: TypeAlias = Literal["fog", "difficult", "force", "stone"]
CastingTime: TypeAlias = Literal["free", "move", "standard", "full-round"]
PsionicClass: TypeAlias = Literal["psion", "psychic warrior", "wilder"]


class Area(Record, frozen=True):
    shape: Literal["aura", "cone", "emanation", "line", "wall"]
    size: Squares
    """Its radius or length. A spell's wall is this long for each caster level."""
    width: Literal[1, 2] = 1
    per_level: bool = False
    """Whether a spell's area of another shape also has this size for each caster level."""


class Aim(Record, frozen=True, kw_only=True):
    """Where an area goes."""

    at: tuple[int, ...] | None = None
    """An emanation's corner, the cell that a line is aimed through, or a wall's first cell."""
    direction: tuple[int, ...] | None = None
    """Of a cone, or of a wall."""
    origin: tuple[int, ...] | None = None
    """The cell of a big creature that a cone or line starts from; the side of a split corner."""
    hand: Literal["left", "right"] = "right"
    """The side of a wide line's second lane, or the side on which a wall is felt from afar."""
    to: tuple[int, ...] | None = None
    """A wall's last cell."""


class Hazard(Record, frozen=True):
    """What a lasting area does to a creature, each time. Of several, those with the least `within` to reach it act.

    A trait that it grants with no duration lasts until the creature is out of the area.
    """

    effects: tuple[AnyEffect, ...]
    when: tuple[Literal["appears", "enters", "stays"], ...] = ("appears", "enters", "stays")
    """"stays" is once a round, as its creator's turn starts."""
    save: Save | None = None
    on_save: Literal["negates", "half"] = "negates"
    within: Squares = 0
    """How far beyond the area it is felt."""
    descriptors: tuple[Name, ...] = ()


class Zone(Trait, frozen=True):
    """A lasting area: whoever it reaches has the traits in `grants`. On a creature, it moves with it."""

    area: Area
    grants: tuple[AnyTrait, ...] = ()
    affects: Affects = "all"
    aim: Aim = Aim()
    descriptors: tuple[Name, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    dc: Bonus = 10
    terrain: Terrain | None = None
    """What its open cells are for as long as it lasts."""
    shields: bool = False
    """Whether it stops sight, blows and effects that would cross it."""
    covers: bool = False
    """Whether a square of it between two creatures gives cover against attacks."""


class Variant(Record, frozen=True):
    """One of the forms that a spell can take. What it gives replaces the spell's own; descriptors are added."""

    name: Name
    effects: tuple[AnyEffect, ...]
    descriptors: tuple[Name, ...] = ()
    area: Area | None = None
    range: Range | None = None


class Augment(Record, frozen=True, kw_only=True):
    """What each further `points` power points add to a psionic power."""

    points: Positive = 1
    dice: DiceText | None = None
    """To its damage, healing or ability damage."""
    amount: Count = 0
    """To the modifier or the temporary hit points that it grants."""
    points_per_dc: Positive | None = None
    """The further points for which its save DC rises by 1."""


class Spell(Record, frozen=True):
    name: Name
    level: Count
    effects: tuple[AnyEffect, ...] = ()
    school: School = "evocation"
    range: Range = "close"
    area: Area | None = None
    lingers: bool = False
    """Whether the area lasts, giving its traits to whoever is inside, rather than acting once."""
    affects: Affects = "all"
    save: Save | None = None
    on_save: Literal["negates", "half"] = "negates"
    harmless: bool = False
    duration: Duration | None = None
    descriptors: tuple[Name, ...] = ()
    components: tuple[Literal["verbal", "somatic", "material", "focus"], ...] = ("verbal", "somatic")
    """Only as a spell. Sp, Su and Ex abilities have none."""
    missiles: Positive | None = None
    """One missile at the lowest level that can cast it, and another every `missile_levels`, up to this many."""
    missile_levels: Positive = 2
    targets: Positive | Literal["level"] = 1
    """How many different creatures it can be cast on at once."""
    ray: bool = False
    """Whether it needs a ranged touch attack."""
    if_saved: tuple[AnyEffect, ...] = ()
    """The lesser effects on a target that saves."""
    spell_resistance: bool | None = None
    """None leaves it to the guide by school."""
    only: tuple[CreatureType, ...] = ()
    """The types that it works on, if not all."""
    hit_dice: Positive | None = None
    """For an area: how many Hit Dice it affects in all, the weakest creatures first."""
    on_squares: bool = False
    """Whether it can also be cast at a square, with `at`."""
    casting_time: CastingTime = "standard"
    material: Name | None = None
    """The item that it uses up. Ordinary ingredients are not counted."""
    focus: Name | None = None
    """The item that its caster must carry."""
    variants: tuple[Variant, ...] = ()
    withstands: tuple[Literal["antimagic", "dispel"], ...] = ()
    follows: bool | None = None
    """Whether a lingering area moves with the creature that it comes out of. By default only an aura does."""
    hazards: tuple[Hazard, ...] = ()
    terrain: Terrain | None = None
    """What the open cells of its area become: for good, unless it lingers."""
    shields: bool = False
    covers: bool = False
    psionic: bool = False
    """Whether it is a psionic power. It then costs 2 x level - 1 power points."""
    augment: Augment | None = None

    def __post_init__(self) -> None:
        if self.ray and (self.save == "ref" or self.area):
            raise InvalidValueError(f"{self.name!r} is a ray, so it has no area and allows no Reflex save")
        if (self.lingers or self.terrain) and self.area is None:
            raise InvalidValueError(f"{self.name!r} lingers or makes terrain, so it needs an `area`")
        if (self.hazards or self.shields or self.covers) and not self.lingers:
            raise InvalidValueError(f"{self.name!r} has hazards, shields or covers, so it needs `lingers = true`")
        if self.psionic and not self.level:
            raise InvalidValueError(f"{self.name!r} is a psionic power, and there are none of level 0")


class Power(Trait, frozen=True):
    """The means to cast a spell. Its `kind` says whether as a spell or as an Sp, Su or Ex ability."""

    spell: Spell
    caster_level: Positive = 1
    ability: Ability = "cha"
    uses: Count | None = None
    """In a day. None for at will, or for a spell that draws on `SpellSlots` or on power points."""
    dc: Count | None = None
    recharge: DiceText | None = None
    """The rounds until it can be used again."""
    psionic: bool = False
    """Makes an ordinary spell a psi-like ability."""
    psionic_class: PsionicClass | None = None
    """With it, the power is paid for in points, and manifested at the creature's `Manifester` level in that class."""
    unaugmented: bool = False
    """For a psi-like ability that is fixed at its minimum."""
    empowered: Count = 0
    """How many times a day a feat lets it be empowered."""
    quickened: Count = 0


class SpellSlots(Trait, frozen=True):
    """For a caster that prepares nothing: its spells a day at each level, from level 0."""

    by_level: tuple[Count, ...]


class BreathWeapon(Supernatural, frozen=True):
    """It is used with `Cast`, by its `name`. Its DC goes by Constitution unless it is given."""

    area: Area
    effects: tuple[AnyEffect, ...]
    save: Save | None = "ref"
    on_save: Literal["negates", "half"] = "half"
    dc: Count | None = None
    recharge: DiceText | None = "1d4"
    uses: Count | None = None
    name: Name = "breath weapon"
    descriptors: tuple[Name, ...] = ()
    action: CastingTime = "standard"


class Recharging(Timer, frozen=True):
    """The wait until the ability named in `source` can be used again."""


class SpentPowers(Bookkeeping, frozen=True):
    """For each use spent, the name of the spell or of the slot."""

    names: tuple[str, ...] = ()

    travels: ClassVar[bool] = True


class Casting(Bookkeeping, frozen=True):
    """The creature is in the middle of a spell of this level, and damage may spoil it."""

    level: int
    name: str = ""
    kind: Kind = "spell"
    caster_level: int = 1


class Castings(Bookkeeping, frozen=True):
    """On the table: how many spells have been let go."""

    count: int = 0


class Quickened(Bookkeeping, frozen=True):
    """The latest round in which the creature cast something as a free action."""

    time: int


class ZoneOwner(Component, frozen=True):
    """On a zone or a spell that stands on its own: who made it, and that creature's side."""

    creator: int | None
    side: str | None
    ethereal: bool = False
    """Whether it was made on the Ethereal Plane, where it stays."""


class Stay(Record, frozen=True):
    """A creature's being in or near one zone, which is the trait `key` of `bearer`."""

    bearer: int
    key: int
    away: int = 0
    """The `within` of the hazards that reach it. 0 is inside."""
    resisted: bool = False
    arriving: bool = False
    """Whether it has yet to meet the hazards, which come before what the zone grants."""


class InZones(Bookkeeping, frozen=True):
    stays: tuple[Stay, ...] = ()


class Screens(Component, frozen=True):
    """On every creature: where the zones that shield begin. A change to it has the creature look about again."""

    origins: tuple[tuple[int, int, int], ...] = ()

    travels: ClassVar[bool] = False


class Overlaid(Bookkeeping, frozen=True):
    """On the table: each cell that a zone has changed, with its own symbol and the zone's."""

    cells: tuple[tuple[tuple[int, int], str, str], ...] = ()
