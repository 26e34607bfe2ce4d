"""What a side knows of creatures that it cannot see, put into words."""

from typing import NamedTuple

from ...engine.geometry import Cell
from ...systems.views import Hint
from .scene import Scene, cells_of
from .words import Words

_SENSES = {
    "blindsense": "blindsense",
    "blindsight": "blindsense",
    "d20.occupied-squares": "touch",
    "invisibility.detect-spells": "magic",
    "invisibility.flour": "flour",
    "invisibility.groping": "touch",
    "invisibility.in-water": "water",
    "invisibility.listen": "hearing",
    "invisibility.picked-up-objects": "object",
    "invisibility.reach-strike": "blow",
    "invisibility.spot": "glimpse",
    "invisibility.strike": "blow",
    "invisibility.tracks": "tracks",
    "invisibility.scent-works": "scent",
    "scent.tracking": "tracks",
    "scent": "scent",
    "tremorsense": "tremor",
}
"""By the start of a rule's id; the first that fits."""
SENSE_ICONS = {
    "blindsense": "emanation",
    "blow": "attack",
    "flour": "flour",
    "glimpse": "eye-open",
    "hearing": "ear",
    "magic": "cast",
    "object": "items",
    "other": "find",
    "scent": "scent",
    "touch": "grope",
    "tracks": "tracks",
    "tremor": "tremor",
    "water": "tracks",
}


class Clue(NamedTuple):
    level: str
    """A key under `legend`."""
    icon: str
    text: str


def sense_of(rule: str) -> str:
    return next((sense for start, sense in _SENSES.items() if rule.startswith(start)), "other")


def points_somewhere(hint: Hint) -> bool:
    return hint.heading is not None and any(hint.heading)


def clues_at(scene: Scene, say: Words, cell: Cell) -> list[Clue]:
    """What the markers in a square mean."""
    clues = [_clue(scene, say, hint) for hint in scene.view.hints if cell in _marked(scene, hint)]
    if cell in scene.view.last_seen:
        clues.append(Clue("last-seen", "flag", say("clue.last-seen")))
    return list(dict.fromkeys(clues))


def how_located(scene: Scene, say: Words, creature: int) -> list[Clue]:
    senses = dict.fromkeys(sense_of(rule) for rule in scene.located_by.get(creature, ()))
    return [Clue("unseen", SENSE_ICONS[sense], say("clue.located", sense=say(f"sense.{sense}"))) for sense in senses]


def _marked(scene: Scene, hint: Hint) -> list[Cell]:
    if hint.heading and points_somewhere(hint):
        return [(hint.origin[0] + hint.heading[0], hint.origin[1] + hint.heading[1])]
    return cells_of(scene.figures[hint.observer])


def _clue(scene: Scene, say: Words, hint: Hint) -> Clue:
    sense = sense_of(hint.rule)
    text = say(
        f"clue.{hint.level}",
        creature=say.label(scene.figures[hint.observer].name),
        what=say.name(hint.name) if hint.name else say("clue.something"),
        sense=say(f"sense.{sense}"),
        bearing=say.bearing(hint.heading or (0, 0)),
    )
    return Clue(hint.level, SENSE_ICONS[sense], text)
