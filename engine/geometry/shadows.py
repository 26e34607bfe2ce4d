"""Field of view by shadow tables: every ray to every cell of a window is one bit, and obstacles clear bits."""

from collections.abc import Iterator
from functools import cache

from .layer import Layer
from .measure import Cell, length
from .rays import CELL, NORTH, WEST, Obstacle, blockers

TABLE_RADII = (8, 12)
_CHUNK = 9  # bits of a row looked up at once
_CHUNK_MASK = (1 << _CHUNK) - 1


def _needed_rays(dx: int, dy: int) -> list[frozenset[Obstacle]]:
    """What each ray meets, without the rays that meet all that another does: those can never decide."""
    blocked = blockers(dx, dy).items()
    distinct = {frozenset(obstacle for obstacle, rays in blocked if rays >> ray & 1) for ray in range(32)}
    return [met for met in distinct if not any(other < met for other in distinct)]


class _Shadows(dict[int, int]):
    """The rays that survive each pattern of a chunk of obstacles, worked out when first met."""

    def __init__(self, survivors: list[int]) -> None:
        self._survivors = survivors

    def __missing__(self, pattern: int) -> int:
        lowest = pattern & -pattern
        alive = self._survivors[lowest.bit_length() - 1]
        if pattern != lowest:
            alive &= self[pattern ^ lowest]
        self[pattern] = alive
        return alive


class _HalfWindow:
    """The tables of the rows from the origin's outward, to the south (`way` 1) or the north (-1)."""

    def __init__(self, radius: int, way: int) -> None:
        self.radius = radius
        side = 2 * radius + 1
        plane = side * (radius + 1)
        rows = [way * step for step in range(radius + 1)]
        shadow: dict[Obstacle, int] = {}
        targets = dict.fromkeys(rows, 0)
        for dy in rows:
            for dx in range(-radius, radius + 1):
                for ray, met in enumerate(_needed_rays(dx, dy)):
                    bit = 1 << ray * plane + (dy - min(rows)) * side + dx + radius
                    targets[dy] |= bit
                    for obstacle in met:
                        shadow[obstacle] = shadow.get(obstacle, 0) | bit
        self.rays = sum(targets.values())

        def chunks(dy: int, part: int) -> list[_Shadows]:
            survivors = [self.rays & ~shadow.get((dx, dy, part), 0) for dx in range(-radius, radius + 1)]
            return [_Shadows(survivors[start : start + _CHUNK]) for start in range(0, side, _CHUNK)]

        self.rows = [
            (dy, chunks(dy, CELL), chunks(dy, NORTH), chunks(dy, WEST), sum(targets[far] for far in rows[step + 1 :]))
            for step, dy in enumerate(rows)
        ]
        planes = -(-self.rays.bit_length() // plane)
        halves = [1 << power for power in reversed(range((planes - 1).bit_length()))]
        self.folds = [(half * plane, (1 << half * plane) - 1) for half in halves]

    def visible(self, layer: Layer, x: int, y: int) -> int:
        radius, height = self.radius, layer.height
        window = (1 << 2 * radius + 1) - 1
        cell_rows, north_rows, west_rows = layer.cell_rows, layer.north_rows, layer.west_rows
        alive = self.rays
        for dy, cells, norths, wests, farther in self.rows:
            row = y + dy
            if not 0 <= row < height:
                break
            for bits, tables in ((cell_rows[row], cells), (north_rows[row], norths), (west_rows[row], wests)):
                if bits and (bits := bits << radius >> x & window):
                    for table in tables:
                        if pattern := bits & _CHUNK_MASK:
                            alive &= table[pattern]
                        bits >>= _CHUNK
            if not alive & farther:
                break
        for shift, low in self.folds:
            alive = alive >> shift | alive & low
        return alive


@cache
def _halves(radius: int) -> tuple[_HalfWindow, _HalfWindow]:
    return _HalfWindow(radius, -1), _HalfWindow(radius, 1)


def visible_board(layer: Layer, origin: Cell, radius: int) -> int:
    """The cells with a line from `origin`, as a square bitboard centred on it. Bits off the map mean nothing."""
    north, south = _halves(radius)
    return south.visible(layer, *origin) << radius * (2 * radius + 1) | north.visible(layer, *origin)


def visible_cells(layer: Layer, origin: Cell, radius: int) -> list[Cell]:
    """The cells within `radius` that have a line from `origin`."""
    x, y = origin
    table = next((size for size in TABLE_RADII if radius <= size), TABLE_RADII[-1])
    digits = bin(visible_board(layer, origin, table))[:1:-1]
    cells = [
        (x + dx, y + dy)
        for digit, (dx, dy, away) in zip(digits, _offsets(table), strict=False)
        if digit == "1" and away <= radius and 0 <= x + dx < layer.width and 0 <= y + dy < layer.height
    ]
    if radius > table:
        far = {cell for cell in candidates(layer, origin, radius) if max(abs(cell[0] - x), abs(cell[1] - y)) > table}
        cells += [cell for cell in far if layer.has_line(origin, cell)]
    return cells


@cache
def _offsets(radius: int) -> list[tuple[int, int, int]]:
    span = range(-radius, radius + 1)
    return [(dx, dy, length(dx, dy)) for dy in span for dx in span]


def candidates(layer: Layer, origin: Cell, radius: int) -> Iterator[Cell]:
    """Cells that may have a line: a ray never turns back on either axis, so a walk that never does finds them all."""
    for step_x, step_y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        frontier = {origin}
        while frontier:
            frontier = {
                (x, y)
                for cell in frontier
                if cell == origin or not layer.blocks(cell)
                for x, y in ((cell[0] + step_x, cell[1]), (cell[0], cell[1] + step_y))
                if 0 <= x < layer.width
                and 0 <= y < layer.height
                and length(x - origin[0], y - origin[1]) <= radius
                and not layer.parts(cell, (x, y))
            }
            yield from frontier
