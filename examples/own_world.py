"""Stonegaze and your esper world: left alone, or shared, with several encounters side by side."""

from dataclasses import dataclass

import esper

from stonegaze import Encounter, Grid, StonegazeError
from stonegaze.components import Gaze, Position


@dataclass
class Sprite:
    glyph: str


esper.switch_world("my game")
snakes = esper.create_entity(Sprite("M"))
room = Grid.from_rows(["..#"])

# By default an encounter has a world of its own, and yours stays current whatever happens.
with Encounter(room) as apart, Encounter(room) as another:
    apart.spawn("medusa", at=(0, 0), side="monsters")
    try:
        another.spawn("medusa", at=(2, 0), side="monsters")
    except StonegazeError as error:
        print(error)
    print("Gazers in", esper.current_world, "-", len(esper.get_component(Gaze)))

# Given your world, it puts its components on your entities. Read them as you like; change them through the fight.
with Encounter(room, world="my game") as hall, Encounter(room, world="my game") as cellar:
    medusa = hall.spawn("medusa", at=(0, 0), side="monsters", entity=snakes)
    hall.transfer(medusa, cellar, at=(1, 0))
    for _, (sprite, place, gaze) in esper.get_components(Sprite, Position, Gaze):
        print(f"{sprite.glyph} at {place.x}, {place.y} gazes {gaze.range} squares")

print("Left on the entity:", esper.components_for_entity(snakes))
esper.switch_world("default")
esper.delete_world("my game")
