"""What stands between a blow and hit points."""

from typing import Literal, get_args

from ..errors import InvalidValueError
from .base import Count, Supernatural, Trait
from .conditions import InflictedCondition
from .words import Alignment, Energy, Material, PhysicalDamage

QUALITIES = ("magic", "epic", *get_args(Material), *get_args(PhysicalDamage), *get_args(Alignment))


class DamageReduction(Supernatural, frozen=True):
    """Takes `amount` off each weapon blow that lacks the `bypass`: "silver", "good or evil", "silver and magic"."""

    amount: Count
    bypass: str | None = None
    """None or "-" where nothing bypasses it."""
    limit: Count | None = None
    """The damage that it can yet stop, where it wears out."""

    def __post_init__(self) -> None:
        for quality in (quality for needed in self.ways_past for quality in needed):
            if quality not in QUALITIES:
                raise InvalidValueError(f"unknown damage reduction bypass {quality!r}; use {', '.join(QUALITIES)}")

    @property
    def ways_past(self) -> list[list[str]]:
        """Each set of qualities that is enough."""
        text = " ".join(str(self.bypass or "-").lower().split())
        return [] if text in ("-", "–", "—") else [way.split(" and ") for way in text.split(" or ")]


class Immunity(Trait, frozen=True):
    to: Literal[
        Energy,
        InflictedCondition,
        "critical hits",
        "flanking",
        "nonlethal",
        "poison",
        "disease",
        "fear",
        "death",
        "energy drain",
        "ability damage",
        "ability drain",
        "mind-affecting",
        "polymorph",
        "weapon",
    ]


class TemporaryHp(Trait, frozen=True):
    amount: Count
