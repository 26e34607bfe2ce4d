"""Counts what a map holds."""

from ...engine.geometry import Grid
from ...engine.geometry.features import CELL_FLAGS, EDGE_FLAGS, MOVEMENT


def map_summary(grid: Grid) -> dict[str, int]:
    """A JSON-ready size and counts. `walls` is all that stops a walker, doors aside: whole squares plus thin edges."""
    cells = "".join(grid.rows)
    squares = sum(cells.count(symbol) for symbol, flags in CELL_FLAGS.items() if flags & MOVEMENT)
    edges = sum(
        abs(wall.end[0] - wall.start[0]) + abs(wall.end[1] - wall.start[1])
        for wall in grid.walls
        if EDGE_FLAGS[wall.kind] & MOVEMENT
    )
    return {
        "width": grid.width,
        "height": grid.height,
        "walls": squares + edges,
        "wall_squares": squares,
        "wall_edges": edges,
        "doors": len(grid.doors),
        "lights": len(grid.lights),
    }
