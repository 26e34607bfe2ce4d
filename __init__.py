"""A tactical rules engine for the 3.5 SRD. Components are in `components`, events in `events`, hooks in `rules`."""

from .api.observer import Perception
from .systems.views import Hint
from .systems.actions import Grope, Hide, Listen, Manifest, Sniff, Speak, ThrowFlour, Track, TuckAway, TurnGaseous
from .api.encounter import Encounter
from .api.odds import Odds
from .api.replay import replay
from .api.staging import play_out, stage
from .components.creature import Creature
from .components.ruleset import Ruleset
from .components.turns import Action
from .engine.choices import Choice, Policy, by_default, defer
from .engine.events import Event
from .engine.geometry import Door, Grid, Light, Wall
from .errors import FileError, IllegalActionError, InvalidValueError, StonegazeError
from .formats.content import bestiary, read_creatures
from .formats.maps import read_map
from .formats.narration import LogEntry
from .formats.scenarios import Scenario, read_scenario, scenario_names
from .systems.actions import (
    AimGaze,
    Attack,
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
    Move,
    OpenDoor,
    PickUp,
    Ready,
    Reload,
    Run,
    ShiftPlane,
    StandUp,
    Stow,
    SwitchGaze,
    TotalDefense,
    UseItem,
    Wear,
    Wield,
    Withdraw,
)
from .systems.views import Figure, Footprint, Patch, Route, View

__all__ = ['Action', 'AimGaze', 'Attack', 'Cast', 'Charge', 'Choice', 'CloseDoor', 'Creature', 'Delay', 'Dodge', 'Door', 'Drop', 'DropProne', 'Encounter', 'EndTurn', 'Event', 'Figure', 'FileError', 'FiveFootStep', 'Footprint', 'FullAttack', 'Grid', 'Grope', 'Hide', 'Hint', 'IllegalActionError', 'InvalidValueError', 'Light', 'Listen', 'LogEntry', 'Manifest', 'Move', 'Odds', 'OpenDoor', 'Patch', 'Perception', 'PickUp', 'Policy', 'Ready', 'Reload', 'Route', 'Ruleset', 'Run', 'Scenario', 'ShiftPlane', 'Sniff', 'Speak', 'StandUp', 'StonegazeError', 'Stow', 'SwitchGaze', 'ThrowFlour', 'TotalDefense', 'Track', 'TuckAway', 'TurnGaseous', 'UseItem', 'View', 'Wall', 'Wear', 'Wield', 'Withdraw', 'bestiary', 'by_default', 'defer', 'play_out', 'read_creatures', 'read_map', 'read_scenario', 'replay', 'scenario_names', 'stage']
