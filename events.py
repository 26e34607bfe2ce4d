"""The events that a trace is made of. Each has the fields of `Event`, and its own."""

from .engine.dice import Roll
from .engine.events import Change, Event, Witness
from .engine.modifiers import Term, Total
from .systems.casting import SpellCast, SpellLost
from .systems.checks import CheckRolled, SaveRolled
from .systems.conditions import ConditionChanged
from .systems.damage_reduction import DamageReduced
from .systems.displacement import Displaced
from .systems.dying import DyingCheck
from .systems.economy import ActionBegun
from .systems.effects import DiceRolled, Unaffected
from .systems.feats import Cleaved
from .systems.gaze import EyesChanged, GazeDodged, GazeHarmless, GazeMet
from .systems.hazards import Fell, PlatePressed
from .systems.health import Damaged, HarmIgnored, Healed
from .systems.inventory import ItemTaken
from .systems.knowledge import AwarenessChanged, Perceived
from .systems.movement import RouteTaken
from .systems.noticing import NoticeRolled, StealthRolled
from .systems.opportunity import OpportunityTaken
from .systems.referee import Edited
from .systems.spawning import Despawned, Spawned
from .systems.spells import AreaFilled
from .systems.stepping import Bumped, Halted, Stepped
from .systems.strikes import AttackRolled, CriticalRolled, DamageRolled, Felled, MissChanceRolled
from .systems.trace import Ruled
from .systems.tracking import TrailSought
from .systems.traits import TraitEnded, TraitGained, TraitRestored, TraitSuppressed
from .systems.turns import FightEnded, InitiativeRolled, RoundStarted, TurnStarted

__all__ = [
    "ActionBegun",
    "AreaFilled",
    "AttackRolled",
    "AwarenessChanged",
    "Bumped",
    "Change",
    "CheckRolled",
    "Cleaved",
    "ConditionChanged",
    "CriticalRolled",
    "DamageReduced",
    "DamageRolled",
    "Damaged",
    "Despawned",
    "DiceRolled",
    "Displaced",
    "DyingCheck",
    "Edited",
    "Event",
    "EyesChanged",
    "Fell",
    "Felled",
    "FightEnded",
    "GazeDodged",
    "GazeHarmless",
    "GazeMet",
    "Halted",
    "HarmIgnored",
    "Healed",
    "InitiativeRolled",
    "ItemTaken",
    "MissChanceRolled",
    "NoticeRolled",
    "OpportunityTaken",
    "Perceived",
    "PlatePressed",
    "Roll",
    "RoundStarted",
    "RouteTaken",
    "Ruled",
    "SaveRolled",
    "Spawned",
    "SpellCast",
    "SpellLost",
    "StealthRolled",
    "Stepped",
    "Term",
    "Total",
    "TrailSought",
    "TraitEnded",
    "TraitGained",
    "TraitRestored",
    "TraitSuppressed",
    "TurnStarted",
    "Unaffected",
    "Witness",
]
