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
from .forms import Ethereal, EtherealJaunt, Gaseous, GaseousForm, Incorporeal, Manifestation, Manifested
from .gaze import Eyes, Gaze, Veil
from .items import Ammunition, Armed, Armor, Armored, Item, Rider, Weapon
from .magic import Aim, Area, Power, Spell, Zone
from .ruleset import Ruleset
from .senses import (
    Blindsense,
    Blindsight,
    Concealed,
    Darkvision,
    Detection,
    Floured,
    Hiding,
    Invisible,
    LowLightVision,
    MaskingOdor,
    Odor,
    Scent,
    SeeInvisible,
    Tremorsense,
)
from .surroundings import Darkness, Environment, LightSource, Wind

__all__ = ['Abilities', 'Aim', 'Ammunition', 'Area', 'Armed', 'Armor', 'Armored', 'Blindsense', 'Blindsight', 'Body', 'Component', 'Concealed', 'Condition', 'Conditions', 'Creature', 'Damage', 'DamageReduction', 'Darkness', 'Darkvision', 'Detection', 'Duration', 'Effect', 'Environment', 'Ethereal', 'EtherealJaunt', 'Eyes', 'Feat', 'Floured', 'Gaseous', 'GaseousForm', 'Gaze', 'Grant', 'Heal', 'Health', 'Hiding', 'HitDice', 'Identity', 'Immunity', 'Incorporeal', 'Inflict', 'Invisible', 'Item', 'Kill', 'LightSource', 'LowLightVision', 'Manifestation', 'Manifested', 'MaskingOdor', 'Modifier', 'Odor', 'Position', 'Power', 'Record', 'Rider', 'Ruleset', 'Saves', 'Scent', 'SeeInvisible', 'Side', 'SneakAttack', 'Speed', 'Spell', 'Squeezing', 'TemporaryHp', 'Text', 'Trait', 'Traits', 'Tremorsense', 'Veil', 'Weapon', 'Wind', 'Zone']
