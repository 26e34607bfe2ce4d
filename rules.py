"""What a host needs to write rules of its own: the plugin, the questions to answer, and the verbs that ours use."""

from .components.turns import Order
from .engine.dice import Dice, parse_dice
from .engine.modifiers import Term, Total
from .engine.play import Play, TurnOrder
from .engine.plugin import Phase, Plugin
from .engine.world import TABLE
from .systems.checks import fixed_dc, saving_throw, skill_check
from .systems.conditions import can_act, conditions, is_down
from .systems.economy import begin
from .systems.effects import Delivery, affect, bestow
from .systems.figures import hp, max_hp
from .systems.health import deal, heal
from .systems.opportunity import provoke
from .systems.questions import (
    Able,
    ArmorClass,
    AttackBonus,
    CanAffect,
    CheckBonus,
    ConditionsHeld,
    DamageBonus,
    Harm,
    Immune,
    Imperceptible,
    MayAct,
    MissChance,
    Options,
    Restless,
    SaveBonus,
    Sensing,
    Sight,
    Standing,
    Suppression,
    Swing,
)
from .systems.sight import sees
from .systems.space import are_allies, distance, position
from .systems.trace import ruled
from .systems.traits import attach, detach, set_timer

__all__ = [
    "TABLE",
    "Able",
    "ArmorClass",
    "AttackBonus",
    "CanAffect",
    "CheckBonus",
    "ConditionsHeld",
    "DamageBonus",
    "Delivery",
    "Dice",
    "Harm",
    "Immune",
    "Imperceptible",
    "MayAct",
    "MissChance",
    "Options",
    "Order",
    "Phase",
    "Play",
    "Plugin",
    "Restless",
    "SaveBonus",
    "Sensing",
    "Sight",
    "Standing",
    "Suppression",
    "Swing",
    "Term",
    "Total",
    "TurnOrder",
    "affect",
    "are_allies",
    "attach",
    "begin",
    "bestow",
    "can_act",
    "conditions",
    "deal",
    "detach",
    "distance",
    "fixed_dc",
    "heal",
    "hp",
    "is_down",
    "max_hp",
    "parse_dice",
    "position",
    "provoke",
    "ruled",
    "saving_throw",
    "sees",
    "set_timer",
    "skill_check",
]
