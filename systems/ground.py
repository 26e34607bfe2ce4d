"""What a creature stands on or in, and what holds over the whole map."""

from ..components.forms import Ethereal, Manifested
from ..components.knowledge import Reaches
from ..components.surroundings import Environment
from ..engine.draft import Draft
from ..engine.geometry import Cube, flags_at, measure
from ..engine.geometry.features import CHASM, SOLID
from ..engine.world import TABLE
from .space import cells, space

_CALM_DAYLIGHT = Environment()


def environment(play: Draft) -> Environment:
    return play.rows[TABLE].get(Environment) or _CALM_DAYLIGHT


def longest_ranges(play: Draft) -> Reaches:
    return play.get(TABLE, Reaches) or Reaches()


def is_all(play: Draft, symbol: str, at: Cube, side: int) -> bool:
    grid = play.grid
    for x, y in measure.cells_of(at, side):
        if not (0 <= x < grid.width and 0 <= y < grid.height and grid.rows[y][x] == symbol):
            return False
    return True


def is_over(play: Draft, creature: int, symbol: str) -> bool:
    """Whether all its cells have this symbol, at whatever height it is."""
    return is_all(play, symbol, *space(play, creature))


def floor_level(play: Draft, at: Cube, side: int) -> int:
    return -environment(play).chasm_depth if is_all(play, CHASM, at, side) else 0


def is_buried(play: Draft, creature: int) -> bool:
    at, side = space(play, creature)
    return at[2] < 0 and at[2] < floor_level(play, at, side)


def is_inside(play: Draft, creature: int, flags: int = SOLID) -> bool:
    """Whether it is wholly within obstacles that have all these flags, or under the ground."""
    grid = play.grid
    return all(flags_at(grid, cell) & flags == flags for cell in cells(play, creature)) or is_buried(play, creature)


def is_away(play: Draft, creature: int | None) -> bool:
    """Whether it is on the Ethereal Plane alone."""
    return creature is not None and play.has(creature, Ethereal) and not play.has(creature, Manifested)
