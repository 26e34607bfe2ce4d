"""A map from your own tables, digging, and sight as an array. Indexed [x, y], as in the tcod tutorial."""

import numpy as np

from stonegaze import Encounter, Grid

walkable = np.zeros((9, 5), dtype=bool)
walkable[1:4, 1:4] = walkable[5:8, 1:4] = True  # two rooms, and rock between them
grid = Grid.from_array(walkable, order="xy")
assert grid == Grid.from_array(walkable.T.tolist())  # nested lists, a row at a time, give the same map

with Encounter(grid, seed=1) as fight:
    fight.spawn("fighter", at=(3, 2), side="heroes")
    before = fight.grid.to_array(fight.visible_cells("heroes"), order="xy")

    fight.edit_map(cells={(4, 2): "."})
    after = fight.grid.to_array(fight.visible_cells("heroes"), order="xy")
    print("The far wall is in sight:", before[8, 2], "then", after[8, 2])

# Geometry alone needs no encounter, and `to_lists` no NumPy.
dug = grid.edited(cells={(4, 2): "."})
for symbols, seen in zip(dug.rows, dug.to_lists(dug.field_of_view((1, 2), 8)), strict=True):
    print("".join(symbol if visible else " " for symbol, visible in zip(symbols, seen, strict=True)))
