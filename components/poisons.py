"""Poisons and diseases."""

from typing import Literal, TypeAlias

from .base import AnyEffect, Bonus, Count, Effect, Kind, Name, Positive, Record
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


class Disease(Record, frozen=True, kw_only=True):
    name: Name
    delivery: Vector = "injury"
    dc: Count
    incubation_days: DiceText = "1"
    damage: tuple[AnyEffect, ...] = ()
    saves_to_cure: Positive | None = 2
    kind: Kind = "ex"


class Envenom(Effect, frozen=True):
    """Expose to a poison, which brings its own saves."""

    poison: Poison


class Infect(Effect, frozen=True):
    """Expose to a disease, which brings its own saves."""

    disease: Disease
