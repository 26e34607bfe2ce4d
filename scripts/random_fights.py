"""Small fights made from a seed: the map, the switches, the creatures, and actions drawn at random."""

import warnings
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import get_args

from msgspec.structs import fields, replace

from stonegaze import (
    Action,
    Attack,
    Creature,
    Encounter,
    EndTurn,
    Environment,
    Grid,
    Light,
    Move,
    Ruleset,
    StonegazeError,
    Traveller,
    bestiary,
    read_creatures,
)
from stonegaze.api.examiner import Overlay, Verb
from stonegaze.components import Aim, Ethereal, Gaseous, Incorporeal, Invisible, Wind
from stonegaze.components.conditions import InflictedCondition
from stonegaze.components.words import DamageType
from stonegaze.formats.content import bundled_library
from stonegaze.formats.rulebook import switches
from stonegaze.systems.questions import Options
from stonegaze.systems.roguelike import about_to_act

LIBRARY = bundled_library()
HEROES = ("fighter", "rogue", "cleric", "wizard")
SIDES = ("reds", "blues", "greens")
_TERRAIN = "#####~~++gpfFowsc^"
_WALLS = ("wall", "wall", "door", "glass", "portcullis", "fog", "force", "opening")
_WINDS = get_args(next(field.type for field in fields(Wind) if field.name == "force"))
_GUISES = (Invisible, Invisible, Ethereal, Gaseous, Incorporeal)
_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def imported_from(folders: list[Path]) -> list[Creature]:
    """Every creature of the stat blocks in some folders. Files that hold none are passed over."""
    creatures = []
    for path in sorted(path for folder in folders for path in folder.rglob("*") if path.suffix in (".md", ".txt")):
        with suppress(StonegazeError), warnings.catch_warnings(action="ignore"):
            creatures += read_creatures(path)
    return creatures


def _grid(dice: Random) -> Grid:
    width, height, clutter = dice.randint(5, 12), dice.randint(4, 9), dice.choice((0, 0.05, 0.12, 0.25))
    terrain = dice.sample(_TERRAIN, 3)
    rows = [
        "".join(dice.choice(terrain) if dice.random() < clutter else "." for _ in range(width)) for _ in range(height)
    ]
    walls = []
    for _ in range(dice.choice((0, 0, 1, 3))):
        x, y, length = dice.randrange(width), dice.randrange(height), dice.randint(1, 3)
        end = dice.choice(((min(x + length, width), y), (x, min(y + length, height))))
        walls.append(((x, y), end, dice.choice(_WALLS)))
    lamps = [Light((dice.randrange(width) + 0.5, dice.randrange(height) + 0.5), 3) for _ in range(dice.randint(0, 2))]
    return Grid(rows, walls, lights=lamps)


def _environment(dice: Random) -> Environment:
    return Environment(
        light=dice.choice(("bright", "bright", "bright", "shadowy", "moonlight", "dark")),
        wind=Wind(dice.choice(_STEPS), dice.choice(_WINDS)) if dice.random() < 0.1 else None,
        plates=LIBRARY.spell(dice.choice(LIBRARY.names("spell"))) if dice.random() < 0.3 else None,
    )


def _creature(dice: Random, imported: list[Creature]) -> Creature:
    source = dice.random()
    made = dice.choice(imported) if imported and source < 0.4 else LIBRARY.creature(dice.choice(bestiary()))
    made = LIBRARY.creature(dice.choice(HEROES)) if source > 0.8 else made
    gear = (LIBRARY.item(dice.choice(LIBRARY.names("item"))) for _ in range(dice.choice((0, 0, 0, 2))))
    return replace(made, carried=(*made.carried, *gear))


def cell_of(dice: Random, grid: Grid) -> tuple[int, int]:
    return dice.randrange(grid.width), dice.randrange(grid.height)


def random_fight(seed: int, dice: Random, imported: list[Creature]) -> Encounter:
    """Two to five creatures on two or three sides, not yet started."""
    ruleset = Ruleset(**{switch.name: dice.choice(switch.values) for switch in switches()})
    fight = Encounter(_grid(dice), seed=seed, ruleset=ruleset)
    fight.set_environment(_environment(dice))
    wanted, sides = dice.choice((2, 2, 2, 3, 3, 4, 5)), SIDES[: dice.choice((2, 2, 2, 3))]
    while (count := len(fight.creatures)) < wanted:
        made = _creature(dice, imported)
        for _ in range(4):
            with suppress(StonegazeError):
                fight.spawn(made, at=cell_of(dice, fight.grid), side=sides[count % len(sides)])
                break
    return fight


def meddle(fight: Encounter, dice: Random) -> list:
    """Something that a host might do between actions. It may be refused."""
    anyone, cell, spell = dice.choice(fight.creatures), cell_of(dice, fight.grid), dice.choice(LIBRARY.names("spell"))
    choices = (
        (8, lambda: fight.apply(anyone, spell, rounds=dice.choice((None, 1, 2)))),
        (3, lambda: fight.apply(None, spell, aim=Aim(at=cell, direction=dice.choice(_STEPS)))),
        (3, lambda: fight.apply(anyone, dice.choice(get_args(InflictedCondition)), rounds=dice.randint(1, 2))),
        (2, lambda: fight.damage(anyone, "4d10", dice.choice(get_args(DamageType)), nonlethal=dice.random() < 0.3)),
        (1, lambda: fight.heal(anyone, "4d10")),
        (2, lambda: fight.add(anyone, dice.choice(_GUISES)())),
        (1, lambda: fight.remove(anyone, dice.choice(_GUISES))),
        (2, lambda: fight.give(anyone, f"{dice.choice(('potion', 'wand', 'dose'))} of {spell}")),
        (1, lambda: fight.edit_map(cells={cell: dice.choice("." + _TERRAIN)})),
        (1, lambda: fight.set_environment(_environment(dice))),
        (1, lambda: fight.despawn(anyone) if len(fight.creatures) > 2 else fight.heal(anyone, 1)),
        (1, lambda: _arrival(fight, _creature(dice, []), cell, dice.choice(SIDES))),
        (1, lambda: _arrival(fight, fight.export(anyone), cell, dice.choice(SIDES))),
    )
    return dice.choices([call for _, call in choices], [weight for weight, _ in choices])[0]()


def _arrival(fight: Encounter, creature: Creature | Traveller, at: tuple[int, int], side: str) -> list:
    fight.spawn(creature, at=at, side=side)
    return fight._ledger.trace[-1].events


def question(fight: Encounter, action: Action, dice: Random) -> object:
    """Something that a screen might ask before an action. It may be refused."""
    actor, other = action.actor, dice.choice(fight.creatures)
    side = fight.side(actor)
    questions = (
        lambda: fight.odds(action, side=side).damage(other),
        lambda: fight.odds(action).chance(other, "down"),
        lambda: fight.odds_tree(action),
        lambda: fight.can_do(action, lang="fr"),
        lambda: fight.can(actor, dice.choice(get_args(Verb)), other),
        lambda: fight.overlay(dice.choice(get_args(Overlay)), actor),
        lambda: (fight.lighting(side), fight.reachable(actor), fight.view(fight.side(other))),
    )
    return dice.choice(questions)()


def legal_action(fight: Encounter, actor: int, dice: Random) -> Action:
    """By kind first, or the many squares to move to would crowd out the rest."""
    # `legal` checks every action on offer, which costs more than all the rest of a fight.
    thorough = dice.random() < 0.02
    offered = fight.legal(actor) if thorough else about_to_act(fight._now(), actor).ask(Options(actor)).actions
    kinds = defaultdict(list)
    for action in offered:
        kinds[type(action)].append(action)
    for actions in dice.sample(list(kinds.values()), len(kinds)):
        for action in dice.sample(actions, min(4, len(actions))):
            if not fight.refusal(action):
                return action
    return EndTurn(actor)


def wild(action: Action, fight: Encounter, dice: Random) -> Action:
    """The action with another aim or option. It may well be illegal."""
    cell, other = cell_of(dice, fight.grid), dice.choice(fight.creatures)
    values = {
        **{"actor": other, "target": other, "targets": (other, dice.choice(fight.creatures)), "then": (other,)},
        **{"at": cell, "to": dice.choice((cell, cell, (*cell, dice.randint(-1, 3)))), "direction": dice.choice(_STEPS)},
        **{"power_attack": dice.randint(1, 5), "points": dice.randint(1, 9), "door": dice.randrange(3)},
        **dict.fromkeys(("defensively", "nonlethal", "two_weapons", "rapid_shot", "tumble", "silently"), True),
        **dict.fromkeys(("empower", "quicken", "off_hand", "left_hand"), True),
    }
    if dice.random() < 0.15:
        return dice.choice((Move(action.actor, to=values["to"]), Attack(action.actor, at=cell)))
    field = dice.choice([name for name in action.__struct_fields__ if name in values])
    return replace(action, **{field: values[field]})
