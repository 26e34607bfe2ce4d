"""Our rules, in order, with the components that they use."""

from importlib import import_module

from ..components.base import Component, Traits
from ..engine.plugin import Plugin
from . import (
    activity,
    attacks,
    blind_senses,
    casting,
    charging,
    conditions,
    creature_types,
    damage_reduction,
    displacement,
    doors,
    durations,
    dying,
    effects,
    ethereal,
    feats,
    footing,
    gaseous,
    gaze,
    hazards,
    health,
    hiding,
    incorporeal,
    inventory,
    invisibility,
    knowledge,
    light,
    movement,
    noticing,
    perception,
    positioning,
    readying,
    referee,
    scent,
    sight,
    spawning,
    tactics,
    telltales,
    tracking,
    traits,
    turns,
    unseen,
    zones,
)

_COMPONENT_MODULES = (
    "body", "conditions", "defenses", "forms", "gaze", "items", "knowledge", "magic", "senses", "surroundings", "turns",
)  # fmt: skip

_components = Plugin("components")
_components.register(
    Traits,
    *(
        kind
        for module in (import_module(f"..components.{name}", __package__) for name in _COMPONENT_MODULES)
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Component) and kind.__module__ == module.__name__
    ),
)

PLUGINS: tuple[Plugin, ...] = (
    _components,
    # The core
    traits.plugin,
    durations.plugin,
    conditions.plugin,
    health.plugin,
    dying.plugin,
    creature_types.plugin,
    sight.plugin,
    knowledge.plugin,
    effects.plugin,
    spawning.plugin,
    referee.plugin,
    turns.plugin,
    # What creatures do
    footing.plugin,
    movement.plugin,
    doors.plugin,
    attacks.plugin,
    charging.plugin,
    positioning.plugin,
    tactics.plugin,
    readying.plugin,
    inventory.plugin,
    casting.plugin,
    zones.plugin,
    hazards.plugin,
    displacement.plugin,
    # Who perceives whom
    light.plugin,
    perception.plugin,
    activity.plugin,
    noticing.plugin,
    hiding.plugin,
    scent.plugin,
    tracking.plugin,
    blind_senses.plugin,
    telltales.plugin,
    unseen.plugin,
    # Special abilities
    damage_reduction.plugin,
    ethereal.plugin,
    incorporeal.plugin,
    gaseous.plugin,
    gaze.plugin,
    invisibility.plugin,
    feats.plugin,
)
