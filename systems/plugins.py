"""Our rules, in order, with the components that they use."""

from ..components import body, defenses, items, magic, senses
from ..components import conditions as causes
from ..components import gaze as eyes
from ..components import turns as turn_state
from ..components.base import Component, Traits
from ..engine.plugin import Plugin
from . import (
    attacks,
    casting,
    charging,
    conditions,
    creature_types,
    damage_reduction,
    doors,
    durations,
    dying,
    effects,
    ethereal,
    feats,
    gaze,
    health,
    inventory,
    invisibility,
    knowledge,
    movement,
    positioning,
    readying,
    referee,
    routes,
    sight,
    spawning,
    tactics,
    traits,
    turns,
    zones,
)

_components = Plugin("components")
_components.register(
    Traits,
    *(
        kind
        for module in (body, causes, defenses, eyes, items, magic, senses, turn_state)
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
    routes.plugin,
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
    # Special abilities
    damage_reduction.plugin,
    ethereal.plugin,
    gaze.plugin,
    invisibility.plugin,
    feats.plugin,
)
