"""Effects that hold other effects, those that undo magic, and the traits that spells leave."""

from typing import Literal

from .base import AnyEffect, Bonus, Count, Effect, Name, Percent, PlaceEffect, Positive, Squares, Trait
from .conditions import InflictedCondition
from .words import Ability, Alignment, CreatureType, DiceText, Save


class Saving(Effect, frozen=True):
    """A further save, at the same DC."""

    save: Save
    effects: tuple[AnyEffect, ...]
    if_saved: tuple[AnyEffect, ...] = ()
    half: bool = False
    share_if_saved: Percent = 0
    """With it, a target that saves suffers `effects` all the same, at this share of the damage."""


class When(Effect, frozen=True, kw_only=True):
    """Effects for a target that meets every limit given, and others for one that does not."""

    effects: tuple[AnyEffect, ...]
    otherwise: tuple[AnyEffect, ...] = ()
    types: tuple[CreatureType, ...] = ()
    """Its true type, whatever its shape."""
    max_hit_dice: Count | None = None
    max_hp: Count | None = None
    unless: InflictedCondition | None = None
    """A condition that it must not have."""


class Recur(Effect, frozen=True):
    """Effects that come at once, and again in each round of the duration."""

    effects: tuple[AnyEffect, ...]


class Recurring(Trait, frozen=True):
    effects: tuple[AnyEffect, ...]
    last_damage: Count = 0
    share: Count = 100
    """The percentage of the damage that counts, as it did the first time."""


class Struggling(Trait, frozen=True):
    """A save at the end of each of its turns, to end the casting that this comes from."""

    save: Save
    dc: Bonus


class Weaken(Effect, frozen=True):
    """A penalty to a score, or to hit points, for the duration. It leaves at least 1."""

    ability: Literal[Ability, "hp"]
    dice: DiceText
    plus_half_level_up_to: Count = 0


class Cure(Effect, frozen=True):
    """End every cause of these conditions."""

    conditions: tuple[InflictedCondition, ...]


class Oppose(Effect, frozen=True):
    """On a target that is under this other spell, end both it and the casting that this comes last in."""

    spell: Name


class Imbue(Effect, frozen=True, kw_only=True):
    """Enchant the first weapon that the target has at hand, or with `natural` its first natural one."""

    enhancement: Count = 0
    alignment: Alignment | None = None
    natural: bool = False


class Imbued(Trait, frozen=True):
    weapon: Name
    enhancement: Count = 0
    alignment: Alignment | None = None


class Dispel(Effect, frozen=True, kw_only=True):
    """A dispel check against each casting that is on the target."""

    level_cap: Positive = 10
    """The most that caster level adds."""
    sure: bool = False
    """Whether it needs no check."""
    only: tuple[Name, ...] = ()
    """The spells, schools or descriptors that it works on, if not all. It then ends even those that withstand it."""
    stops_at_one: bool = False
    """Whether it works down from the highest caster level, and stops at the first that it ends."""
    reverses: bool = False
    """Whether it also undoes the conditions that an instant of magic has left, such as stone."""


class DispelPlace(PlaceEffect, frozen=True):
    """A dispel check against each lasting area that it touches."""

    level_cap: Positive = 10


class Disjoin(PlaceEffect, frozen=True):
    """End all magic in the area but its caster's, and make each magic item save or be plain for good."""


class Gust(Effect, frozen=True):
    """What a severe wind from the source does to a creature that fails its save."""


class Disperse(PlaceEffect, frozen=True):
    """End the lasting areas with this descriptor that it touches."""

    descriptor: Name = "cloud"


class Teleport(PlaceEffect, frozen=True):
    """Put the caster on the square, or as near as there is room. It can do no more that turn."""


class Flight(Trait, frozen=True):
    speed: Squares = 12


class Hasted(Trait, frozen=True):
    """One more attack in a full attack, and up to 6 squares more speed, though no more than double."""


class Slowed(Trait, frozen=True):
    """One action a turn, half speed, and -1 to attack, AC and Reflex saves."""


class Silenced(Trait, frozen=True):
    """It can neither speak nor be heard, and nothing sonic reaches it."""


class Outlined(Trait, frozen=True):
    """Invisibility does not hide it."""


class TrueSight(Trait, frozen=True):
    """Within range, it sees the invisible and the ethereal, and through darkness and blurred outlines."""

    range: Squares = 24


class SpectralHand(Trait, frozen=True):
    """Its touch spells of up to this level reach to medium range, at +2 to hit."""

    up_to: Count = 4
