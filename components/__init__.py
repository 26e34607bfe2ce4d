"""Frozen, typed data. What is listed here is public; the rules keep their bookkeeping in the submodules."""

from .base import Component, Duration, Effect, Record, Trait, Traits
from .body import (
    Abilities,
    Body,
    Feat,
    Health,
    HitDice,
    Identity,
    Modifier,
    Position,
    Saves,
    Side,
    SneakAttack,
    Speed,
    Squeezing,
    Text,
)
from .conditions import Condition, Conditions
from .creature import Creature
from .defenses import DamageReduction, Immunity, TemporaryHp
from .effects import Damage, Grant, Heal, Inflict, Kill
from .gaze import Eyes, Gaze, Veil
from .items import Ammunition, Armed, Armor, Armored, Item, Rider, Weapon
from .magic import Aim, Area, Power, Spell, Zone
from .ruleset import Ruleset
from .senses import Concealed, Ethereal, EtherealJaunt, Invisible, SeeInvisible, Sense

__all__ = [
    "Abilities",
    "Aim",
    "Ammunition",
    "Area",
    "Armed",
    "Armor",
    "Armored",
    "Body",
    "Component",
    "Concealed",
    "Condition",
    "Conditions",
    "Creature",
    "Damage",
    "DamageReduction",
    "Duration",
    "Effect",
    "Ethereal",
    "EtherealJaunt",
    "Eyes",
    "Feat",
    "Gaze",
    "Grant",
    "Heal",
    "Health",
    "HitDice",
    "Identity",
    "Immunity",
    "Inflict",
    "Invisible",
    "Item",
    "Kill",
    "Modifier",
    "Position",
    "Power",
    "Record",
    "Rider",
    "Ruleset",
    "Saves",
    "SeeInvisible",
    "Sense",
    "Side",
    "SneakAttack",
    "Speed",
    "Spell",
    "Squeezing",
    "TemporaryHp",
    "Text",
    "Trait",
    "Traits",
    "Veil",
    "Weapon",
    "Zone",
]
