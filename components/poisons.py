"""Poisons and diseases."""

from typing import ClassVar, Literal, TypeAlias

from .base import AnyEffect, Bonus, Count, Effect, Kind, Name, Positive, Record, Timer, Trait
from .words import DiceText

Vector: TypeAlias = Literal["injury", "contact", "ingested", "inhaled"]


class Poison(Record, frozen=True, kw_only=True):
    name: Name
    delivery: Vector = "injury"
    dc: Count | None = None
    """None for a creature's own venom: 10 + half its racial Hit Dice + its Constitution modifier + `dc_bonus`."""
    dc_bonus: Bonus = 0
    initial: tuple[AnyEffect, ...] = ()
    secondary: tuple[AnyEffect, ...] = ()
    kind: Kind = "ex"
    price_gp: Positive | None = None
    craft_dc: Positive | None = None
    secreted_by: Name | None = None
    """The species whose venom it is."""
    tailored_to: tuple[Name, ...] = ()
    """The types or species that it works on although they are immune to other poisons."""


class Disease(Record, frozen=True, kw_only=True):
    name: Name
    delivery: Vector = "injury"
    dc: Count
    incubation_days: DiceText = "1"
    damage: tuple[AnyEffect, ...] = ()
    saves_to_cure: Positive | None = 2
    """In a row. None, or "none" in a file, if only magic cures it."""
    kind: Kind = "ex"
    complication: Literal["blindness", "drain"] | None = None
    """What a second save wards off: blindness after a loss of 2 or more, or 1 point of the loss being drain."""
    spawns: bool = False
    """Whether a humanoid that dies of it rises at the next midnight, as the kind of creature that infected it."""
    healing_dc: Positive | None = None
    """Of the caster level check without which a spell restores no hit points or scores to one who is ill with it."""


class Envenom(Effect, frozen=True):
    """Expose to a poison, which brings its own saves."""

    poison: Poison


class Infect(Effect, frozen=True):
    """Expose to a disease, which brings its own saves. If `secret`, no side sees the first of them."""

    disease: Disease
    secret: bool = True


class NeutralizePoison(Effect, frozen=True):
    """End every poison in the target, and the conditions that they caused. What they took stays lost."""


class CureDisease(Effect, frozen=True):
    """End every disease in the target. What they took stays lost."""


class CraftPoison(Effect, frozen=True):
    """Set the target to work on one dose, week after week. `craft` is the trade that its Craft ranks are in."""

    poison: Poison
    craft: Literal["poisonmaking", "alchemy"] = "poisonmaking"
    has_corpse: bool = False
    """Whether it has the body of the creature that secretes the poison. One that lies in the encounter counts too."""


class BuyPoison(Effect, frozen=True):
    """The target buys doses at the listed price. They are contraband, so a lawful dealer refuses."""

    poison: Poison
    dealer: Literal["lawful", "illicit"]
    doses: Positive = 1


class Poisoned(Timer, frozen=True):
    """The minute until a poison's second save."""

    poison: Poison


class PoisonDelayed(Trait, frozen=True):
    """No poison takes its course while this lasts."""


class DormantPoison(Trait, frozen=True):
    """An exposure whose two saves wait for a `PoisonDelayed` to end."""

    poison: Poison


class Drugged(Trait, frozen=True):
    """Marks the conditions from the same source as a poison's doing."""

    secret: ClassVar[bool] = True


class Brewing(Timer, frozen=True):
    """A week of work on a dose. Remove it to give up."""

    order: CraftPoison
    cost_cp: Count
    progress_sp: Count = 0


class Incubating(Timer, frozen=True):
    """The days until a disease first shows."""

    disease: Disease

    secret: ClassVar[bool] = True


class Diseased(Timer, frozen=True):
    """The day until a disease's next save."""

    disease: Disease
    saves_in_a_row: Count = 0
