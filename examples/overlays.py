"""Legal actions, typed events, and overlays as data or on your own surface, under pygame-ce or classic pygame.

Give it a file name to save the picture.
"""

import sys
from collections import Counter

import pygame

from stonegaze import Attack, Encounter, Grid
from stonegaze.demo.overlay import draw_overlay, draw_rays
from stonegaze.events import Damaged

CELL = 32
grid = Grid.from_rows(["............", "....#.......", "....#....~~.", "............", "......#.....", "............"])


def on_damage(event: Damaged) -> None:
    print(f"Creature {event.creature} is down to {event.hp} hit points")


with Encounter(grid, seed=3) as fight:
    hero = fight.spawn("fighter", at=(2, 3), side="heroes")
    wolf = fight.spawn("wolf", at=(1, 3), side="monsters")
    medusa = fight.spawn("medusa", at=(10, 1), side="monsters")
    fight.start(order=[hero, wolf, medusa])

    print("On offer:", dict(Counter(type(action).__name__ for action in fight.legal())))
    print("Under the gaze:", len(fight.overlay("gaze", medusa)), "squares")

    surface = pygame.Surface((grid.width * CELL, 2 * grid.height * CELL))
    top, bottom = (0, 0), (0, grid.height * CELL)
    walls = [(x, y) for y, row in enumerate(grid.rows) for x, symbol in enumerate(row) if symbol == "#"]
    for origin in (top, bottom):
        draw_overlay(surface, walls, CELL, origin=origin, colors=(120, 120, 120), alpha=255)
    draw_overlay(surface, fight.reachable(hero), CELL, origin=top)
    draw_overlay(surface, fight.overlay("gaze", medusa), CELL, origin=bottom)
    draw_overlay(surface, fight.overlay("threat", wolf), CELL, origin=bottom)
    draw_rays(surface, fight.rays(hero, medusa), CELL, origin=bottom)
    for name in sys.argv[1:]:
        pygame.image.save(surface, name)

    fight.subscribe(on_damage, Damaged)
    fight.force_dice(15, 1)
    fight.do(Attack(hero, wolf))
