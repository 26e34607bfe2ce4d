"""Special attacks that are a creature's own."""

from typing import ClassVar

from .base import AnyEffect, Bookkeeping, Count, Duration, Effect, Name, Positive, Squares, Supernatural, Timer, Trait
from .effects import Inflict
from .items import Rider
from .words import DiceText


class Rend(Trait, frozen=True):
    """Two hits of `weapon` on one foe in one attack tear it for `dice` + 1.5 times the Strength bonus."""

    dice: DiceText
    weapon: Name = "claw"

    bodily: ClassVar[bool] = True


class Clawed(Bookkeeping, frozen=True):
    """The target of each rending weapon's hit in the attack under way."""

    targets: tuple[int, ...] = ()


class Swarm(Trait, frozen=True):
    """At the end of its turn it hurts each foe in its space, with no attack roll."""

    damage: DiceText
    riders: tuple[Rider, ...] = ()


class Spares(Trait, frozen=True):
    """This creature's effects with `descriptor` do nothing to these species and subtypes."""

    descriptor: Name
    whom: tuple[Name, ...]


class SingleActions(Trait, frozen=True):
    """The creature is always staggered, and cannot run."""


class Ferocity(Trait, frozen=True):
    """The creature fights on unhindered at 0 hit points and below, until it is dead."""

    bodily: ClassVar[bool] = True


class AirMastery(Trait, frozen=True):
    """Airborne foes take -1 to attack and damage this creature."""


class Stench(Trait, frozen=True):
    """The living of other species within `range` make a Fortitude save, by its Constitution, or are sickened."""

    range: Squares = 6
    rounds: Positive = 10

    bodily: ClassVar[bool] = True


class Moan(Supernatural, frozen=True):
    """As a standard action: the living within `range` make a Will save against fear, by its Charisma."""

    effect: AnyEffect = Inflict("panicked", Duration(rounds=1, times="2d4"))
    range: Squares = 6
    dc: Count | None = None


class CaptivatingSong(Supernatural, frozen=True):
    """Those of other species who hear it within `range` make a Will save, by its Charisma, or are captivated."""

    range: Squares = 60


class Singing(Supernatural, frozen=True):
    pass


class Captivated(Supernatural, frozen=True):
    """The creature walks to the singer that is this trait's creator, and does nothing else."""


class Inured(Timer, frozen=True):
    """The day for which a creature that has saved is safe from its creator's ability named in `source`."""

    secret: ClassVar[bool] = True


class DominatingGaze(Supernatural, frozen=True):
    """As a standard action: one humanoid that meets its eyes makes a Will save, by its Charisma, or is compelled."""

    days: Positive
    range: Squares = 6
    dc: Count | None = None


class BloodDrain(Trait, frozen=True):
    """Each round in which it pins a living foe, it drains `dice` of Constitution."""

    dice: DiceText = "1d4"
    temporary_hp: Count = 5

    bodily: ClassVar[bool] = True


class Corrosive(Trait, frozen=True):
    """A weapon that strikes it in melee dissolves, unless its wielder makes a Reflex save, by its Constitution."""

    squeeze: tuple[AnyEffect, ...] = ()
    """What it does to those that it constricts, besides crushing them."""

    bodily: ClassVar[bool] = True


class Corrode(Effect, frozen=True):
    """The target's armor dissolves, unless it makes a Reflex save, by the source's Constitution."""

    penalty: Count = 0


class SnuffOut(Effect, frozen=True):
    """Slay by a death attack. A humanoid so slain rises, if the source creates spawn."""


class Split(Trait, frozen=True):
    """Slashing and piercing weapons do it no harm. With more than `above` hit points, they cut it in two."""

    above: Count = 10


class StrikeOnHold(Trait, frozen=True):
    """On taking hold of a foe, it attacks that foe for free with `weapon`."""

    weapon: Name

    bodily: ClassVar[bool] = True


class Whirlwind(Supernatural, frozen=True):
    """Once in 10 minutes it can become a whirlwind, which batters smaller creatures and carries them off.

    The Reflex saves go by its Strength, plus `dc_bonus`.
    """

    rounds: Positive
    damage: DiceText
    damage_each_round: DiceText
    dc_bonus: Count = 0


class Whirling(Supernatural, frozen=True):
    pass


class Winded(Timer, frozen=True):
    """The wait until it can become a whirlwind again."""


class Buffeted(Bookkeeping, frozen=True):
    """On a whirlwind: those that it has touched since its turn began."""

    creatures: tuple[int, ...] = ()


class SweptUp(Supernatural, frozen=True):
    """The creature is carried in the whirlwind that is this trait's creator."""
