"""The events that a trace is made of. Each has the fields of `Event`, and its own."""

from .engine.dice import Roll
from .engine.events import Change, Event, Witness
from .engine.modifiers import Term, Total
from .systems.ability_loss import AbilityLost, AbilityRegained
from .systems.casting import SpellCast, SpellLost, WordsTested
from .systems.checks import CheckRolled, SaveRolled
from .systems.clock import TimePassed
from .systems.conditions import ConditionChanged
from .systems.confusion import Babbled, ConfusionRolled
from .systems.contests import ContestRolled
from .systems.corrosion import ItemDissolved
from .systems.counterspell import SpellCountered
from .systems.damage_reduction import DamageReduced
from .systems.debris import DebrisChanged
from .systems.disease import DiseaseCaught, DiseaseEnded, FellIll
from .systems.dispelling import DispelRolled, FieldTested, ItemDisjoined
from .systems.displacement import Displaced
from .systems.drowning import Drowning, Sank
from .systems.durations import TimeUp
from .systems.dying import DyingCheck
from .systems.economy import ActionBegun
from .systems.effects import DiceRolled, Unaffected
from .systems.energy import EnergyResisted
from .systems.energy_drain import EnergyDrained, NegativeLevelsEnded, SpellDrained
from .systems.fear import BroughtToBay, Fled
from .systems.feats import Cleaved
from .systems.first_aid import Stabilized
from .systems.gaze import EyesChanged, GazeDodged, GazeHarmless, GazeMet
from .systems.hazards import Fell, PlatePressed
from .systems.healing_checks import HealingTested
from .systems.health import Damaged, HarmIgnored, Healed, NonlethalHealed
from .systems.inventory import ItemTaken
from .systems.knowledge import AwarenessChanged, Perceived
from .systems.levels import LevelGained, LevelLost
from .systems.limbs import PartRegained
from .systems.monster_attacks import BloodDrunk, Rent
from .systems.movement import RouteTaken
from .systems.noticing import NoticeRolled, StealthRolled
from .systems.objectives import CaptiveFreed, ObjectiveAdvanced, ObjectiveDecided, ObjectiveSet
from .systems.opportunity import OpportunityTaken
from .systems.orders import Disclosed, OrderAnswered, WillsOpposed
from .systems.poison_clouds import ContainerAimed
from .systems.poison_craft import ContrabandGained, MaterialsBought, PoisonBought, PoisonMade
from .systems.poison_handling import PoisonHandled
from .systems.poisoning import PoisonMet, PoisonNeutralized
from .systems.polymorph import ShapeTaken
from .systems.recovery import RecoveryCheck
from .systems.referee import Edited
from .systems.revival import RevivalPaid, Revived
from .systems.rising import Risen
from .systems.roguelike import ActionLost
from .systems.song import Enthralled, Lured
from .systems.spawning import Despawned, Spawned
from .systems.spell_resistance import ResistanceTested
from .systems.spells import AreaFilled, AreaSmothered, SpellPlaced
from .systems.splitting import Divided
from .systems.stepping import Bumped, Halted, Stepped
from .systems.strikes import AttackRolled, BlowLanded, CriticalRolled, DamageRolled, Felled, MissChanceRolled
from .systems.summoning import CreatureSummoned
from .systems.trace import Ruled
from .systems.tracking import TrailSought
from .systems.traits import TraitEnded, TraitGained, TraitRestored, TraitSuppressed
from .systems.turning import TurningRolled, UndeadCowed
from .systems.turns import InitiativeRolled, RoundStarted, TurnStarted
from .systems.victory import FightEnded
from .systems.wind import Blown
from .systems.wrestling import GrappleChanged
from .systems.zones import ZoneEntered

__all__ = [
    "AbilityLost",
    "AbilityRegained",
    "ActionBegun",
    "ActionLost",
    "AreaFilled",
    "AreaSmothered",
    "AttackRolled",
    "AwarenessChanged",
    "Babbled",
    "BloodDrunk",
    "BlowLanded",
    "Blown",
    "BroughtToBay",
    "Bumped",
    "CaptiveFreed",
    "Change",
    "CheckRolled",
    "Cleaved",
    "ConditionChanged",
    "ConfusionRolled",
    "ContainerAimed",
    "ContestRolled",
    "ContrabandGained",
    "CreatureSummoned",
    "CriticalRolled",
    "DamageReduced",
    "DamageRolled",
    "Damaged",
    "DebrisChanged",
    "Despawned",
    "DiceRolled",
    "Disclosed",
    "DiseaseCaught",
    "DiseaseEnded",
    "DispelRolled",
    "Displaced",
    "Divided",
    "Drowning",
    "DyingCheck",
    "Edited",
    "EnergyDrained",
    "EnergyResisted",
    "Enthralled",
    "Event",
    "EyesChanged",
    "Fell",
    "FellIll",
    "Felled",
    "FieldTested",
    "FightEnded",
    "Fled",
    "GazeDodged",
    "GazeHarmless",
    "GazeMet",
    "GrappleChanged",
    "Halted",
    "HarmIgnored",
    "Healed",
    "HealingTested",
    "InitiativeRolled",
    "ItemDisjoined",
    "ItemDissolved",
    "ItemTaken",
    "LevelGained",
    "LevelLost",
    "Lured",
    "MaterialsBought",
    "MissChanceRolled",
    "NegativeLevelsEnded",
    "NonlethalHealed",
    "NoticeRolled",
    "ObjectiveAdvanced",
    "ObjectiveDecided",
    "ObjectiveSet",
    "OpportunityTaken",
    "OrderAnswered",
    "PartRegained",
    "Perceived",
    "PlatePressed",
    "PoisonBought",
    "PoisonHandled",
    "PoisonMade",
    "PoisonMet",
    "PoisonNeutralized",
    "RecoveryCheck",
    "Rent",
    "ResistanceTested",
    "RevivalPaid",
    "Revived",
    "Risen",
    "Roll",
    "RoundStarted",
    "RouteTaken",
    "Ruled",
    "Sank",
    "SaveRolled",
    "ShapeTaken",
    "Spawned",
    "SpellCast",
    "SpellCountered",
    "SpellDrained",
    "SpellLost",
    "SpellPlaced",
    "Stabilized",
    "StealthRolled",
    "Stepped",
    "Term",
    "TimePassed",
    "TimeUp",
    "Total",
    "TrailSought",
    "TraitEnded",
    "TraitGained",
    "TraitRestored",
    "TraitSuppressed",
    "TurnStarted",
    "TurningRolled",
    "Unaffected",
    "UndeadCowed",
    "WillsOpposed",
    "Witness",
    "WordsTested",
    "ZoneEntered",
]
