"""A tactical rules engine for the 3.5 SRD. Components are in `components`, events in `events`, hooks in `rules`."""

from .api.ai import AI, Situation
from .api.branches import Branch, Die, branch, dice_of, fork
from .api.causes import causes
from .api.encounter import Encounter
from .api.examiner import Answer
from .api.observer import Belonging, Perception
from .api.odds import Odds
from .api.odds_tree import OddsTree, Outcome
from .api.pieces import DamageResult, Roller, dice_odds, resolve_damage
from .api.playing import play_out
from .api.replay import replay
from .api.simulation.results import (
    CreatureFigures,
    Difference,
    Estimate,
    FightSummary,
    RuleFigures,
    Simulation,
    SimulationInterrupted,
)
from .api.simulation.running import simulate
from .api.staging import stage
from .api.timeline import Breakpoint, Moment, Span, Timeline
from .components.creature import Creature
from .components.items import Weapon
from .components.objectives import Mission, Objective
from .components.ruleset import Ruleset
from .components.surroundings import Environment
from .components.turns import Action
from .engine.choices import Choice, Policy, by_default, defer
from .engine.dice import Roll
from .engine.events import Event
from .engine.geometry import Cell, Door, Grid, Light, Point, Wall
from .engine.geometry.corner_rays import Ray
from .errors import FileError, IllegalActionError, InvalidValueError, StonegazeError, UnreadBlockWarning
from .formats.content import Content, bestiary, diseases, poisons
from .formats.creature_texts import Import
from .formats.importing import import_creatures, import_text, read_creatures
from .formats.maps import read_map, write_map
from .formats.narration import LogEntry
from .formats.reasons import Reason
from .formats.scenarios import Scenario, read_scenario, scenario_names
from .formats.schemas import json_schema
from .formats.statblocks import Assumption, ImportedCreature, ImportFault, ImportReport
from .formats.user_content import read_content
from .formats.variants import vary
from .systems.actions import (
    AimGaze,
    Attack,
    Bump,
    Cast,
    Charge,
    CloseDoor,
    Delay,
    Dodge,
    Drop,
    DropProne,
    EndTurn,
    FiveFootStep,
    FullAttack,
    Grope,
    Hide,
    Listen,
    Manifest,
    Move,
    OpenDoor,
    PickUp,
    Ready,
    Reload,
    Run,
    ShiftPlane,
    Sniff,
    Speak,
    StandUp,
    Stow,
    SwitchGaze,
    ThrowFlour,
    TotalDefense,
    Track,
    TuckAway,
    TurnGaseous,
    UseItem,
    Wear,
    Wield,
    Withdraw,
)
from .systems.bonds import BreakFree
from .systems.containers import PutIn, TakeOut
from .systems.counterspell import Counterspell
from .systems.coup_de_grace import CoupDeGrace
from .systems.dispelling import Dismiss
from .systems.domination import Dominate
from .systems.fascination import ShakeFree
from .systems.first_aid import FirstAid
from .systems.limbs import Reattach
from .systems.moan import Wail
from .systems.orders import Demand, GiveOrder
from .systems.overlays import Overlay
from .systems.poison_clouds import SmashPoison, ThrowPoison
from .systems.poison_handling import ApplyPoison, Swallow, WipeOff
from .systems.psionics import GainFocus
from .systems.roguelike import NextRound
from .systems.song import Sing
from .systems.spell_resistance import LowerResistance
from .systems.travel import Traveller
from .systems.tripping import Trip
from .systems.turning import TurnUndead
from .systems.views import Figure, Footprint, Hint, Patch, Route, View
from .systems.whirlwind import Whirl
from .systems.wrestling import Drag, Escape, Grapple, Pin, Squeeze
from .systems.zones import AimZone

__all__ = [
    "AI",
    "Action",
    "AimGaze",
    "AimZone",
    "Answer",
    "ApplyPoison",
    "Assumption",
    "Attack",
    "Belonging",
    "Branch",
    "BreakFree",
    "Breakpoint",
    "Bump",
    "Cast",
    "Cell",
    "Charge",
    "Choice",
    "CloseDoor",
    "Content",
    "Counterspell",
    "CoupDeGrace",
    "Creature",
    "CreatureFigures",
    "DamageResult",
    "Delay",
    "Demand",
    "Die",
    "Difference",
    "Dismiss",
    "Dodge",
    "Dominate",
    "Door",
    "Drag",
    "Drop",
    "DropProne",
    "Encounter",
    "EndTurn",
    "Environment",
    "Escape",
    "Estimate",
    "Event",
    "FightSummary",
    "Figure",
    "FileError",
    "FirstAid",
    "FiveFootStep",
    "Footprint",
    "FullAttack",
    "GainFocus",
    "GiveOrder",
    "Grapple",
    "Grid",
    "Grope",
    "Hide",
    "Hint",
    "IllegalActionError",
    "Import",
    "ImportFault",
    "ImportReport",
    "ImportedCreature",
    "InvalidValueError",
    "Light",
    "Listen",
    "LogEntry",
    "LowerResistance",
    "Manifest",
    "Mission",
    "Moment",
    "Move",
    "NextRound",
    "Objective",
    "Odds",
    "OddsTree",
    "OpenDoor",
    "Outcome",
    "Overlay",
    "Patch",
    "Perception",
    "PickUp",
    "Pin",
    "Point",
    "Policy",
    "PutIn",
    "Ray",
    "Ready",
    "Reason",
    "Reattach",
    "Reload",
    "Roll",
    "Roller",
    "Route",
    "RuleFigures",
    "Ruleset",
    "Run",
    "Scenario",
    "ShakeFree",
    "ShiftPlane",
    "Simulation",
    "SimulationInterrupted",
    "Sing",
    "Situation",
    "SmashPoison",
    "Sniff",
    "Span",
    "Speak",
    "Squeeze",
    "StandUp",
    "StonegazeError",
    "Stow",
    "Swallow",
    "SwitchGaze",
    "TakeOut",
    "ThrowFlour",
    "ThrowPoison",
    "Timeline",
    "TotalDefense",
    "Track",
    "Traveller",
    "Trip",
    "TuckAway",
    "TurnGaseous",
    "TurnUndead",
    "UnreadBlockWarning",
    "UseItem",
    "View",
    "Wail",
    "Wall",
    "Weapon",
    "Wear",
    "Whirl",
    "Wield",
    "WipeOff",
    "Withdraw",
    "bestiary",
    "branch",
    "by_default",
    "causes",
    "defer",
    "dice_odds",
    "dice_of",
    "diseases",
    "fork",
    "import_creatures",
    "import_text",
    "json_schema",
    "play_out",
    "poisons",
    "read_content",
    "read_creatures",
    "read_map",
    "read_scenario",
    "replay",
    "resolve_damage",
    "scenario_names",
    "simulate",
    "stage",
    "vary",
    "write_map",
]
