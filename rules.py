"""What a host needs to write rules of its own: the plugin, the questions to answer, and the verbs that ours use."""

from .components.turns import Order
from .engine.dice import Dice, parse_dice
from .engine.modifiers import Term, Total
from .engine.play import Play, TurnOrder
from .engine.plugin import Phase, Plugin
from .engine.world import TABLE, Row
from .systems.checks import fixed_dc, saving_throw, skill_check
from .systems.clock import NextStop
from .systems.conditions import can_act, conditions, immunity, is_down
from .systems.economy import begin
from .systems.effects import Delivery, affect, bestow
from .systems.figures import hp, max_hp, modifier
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
    MayReact,
    MissChance,
    Options,
    Pace,
    Restless,
    SaveBonus,
    Sensing,
    Sight,
    Standing,
    Suppression,
    Swing,
)
from .systems.sides import are_allies, side_of
from .systems.sight import sees
from .systems.space import distance, position
from .systems.trace import ruled
from .systems.traits import attach, detach, held_by, set_timer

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
    "MayReact",
    "MissChance",
    "NextStop",
    "Options",
    "Order",
    "Pace",
    "Phase",
    "Play",
    "Plugin",
    "Restless",
    "Row",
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
    "held_by",
    "hp",
    "immunity",
    "is_down",
    "max_hp",
    "modifier",
    "parse_dice",
    "position",
    "provoke",
    "ruled",
    "saving_throw",
    "sees",
    "set_timer",
    "side_of",
    "skill_check",
]
