"""Field of view by shadow tables: every ray to every cell of a window is one bit, and obstacles clear bits."""

from collections.abc import Iterator
from functools import cache
from itertools import compress, product

from .layer import Layer
from .measure import Cell, length
from .rays import CELL, NORTH, WEST, Obstacle, blockers
from .walking import Floor

TABLE_RADII = (8, 12)
_CHUNK = 9  # bits of a row looked up at once
_CHUNK_MASK = (1 << _CHUNK) - 1
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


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

        # Each row ends with the rays to the rows beyond: once those are all dead, the rest cannot matter.
        self.rows = [
            (dy, [chunks(dy, part) for part in (CELL, NORTH, WEST)], sum(targets[far] for far in rows[step + 1 :]))
            for step, dy in enumerate(rows)
        ]
        planes = -(-self.rays.bit_length() // plane)
        halves = [1 << power for power in reversed(range((planes - 1).bit_length()))]
        self.folds = [(half * plane, (1 << half * plane) - 1) for half in halves]

    def visible(self, layer: Layer, x: int, y: int) -> int:
        radius, height = self.radius, layer.height
        window = (1 << 2 * radius + 1) - 1
        parts = [(0, layer.cell_rows)]
        if layer.has_edges:
            parts += (1, layer.north_rows), (2, layer.west_rows)
        alive = self.rays
        for dy, tables, farther in self.rows:
            row = y + dy
            if not 0 <= row < height:
                break
            for part, rows in parts:
                if bits := rows[row] << radius >> x & window:
                    for table in tables[part]:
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
    """The cells within `radius` that have a line from `origin`, sorted."""
    x, y = origin
    table = TABLE_RADII[radius > TABLE_RADII[0]]
    # On the transposed map, the order of the bits is the order of the sorted cells.
    board = visible_board(layer.transposed, (y, x), table) & _disc(table, min(radius, 2 * table))
    cells = list(_marked(board, range(x - table, x + table + 1), range(y - table, y + table + 1)))
    if not (radius <= x < layer.width - radius and radius <= y < layer.height - radius):
        width, height = layer.width, layer.height
        cells = [cell for cell in cells if 0 <= cell[0] < width and 0 <= cell[1] < height]
    if radius > table:
        cells += [
            (far_x, far_y)
            for far_y, far_x in _candidates(layer, origin, radius)
            if not (-table <= far_x - x <= table and -table <= far_y - y <= table)
            and length(far_x - x, far_y - y) <= radius
            and layer.has_line(origin, (far_x, far_y))
        ]
        cells.sort()
    return cells


def _marked(board: int, rows: range, columns: range) -> Iterator[tuple[int, int]]:
    """The row and column of each bit set."""
    return compress(product(rows, columns), bin(board)[:1:-1].encode().translate(_DIGIT_VALUES))


@cache
def _disc(table: int, radius: int) -> int:
    span = range(-table, table + 1)
    return sum(1 << bit for bit, (dx, dy) in enumerate(product(span, span)) if length(dx, dy) <= radius)


def _candidates(layer: Layer, origin: Cell, radius: int) -> Iterator[tuple[int, int]]:
    """Each (y, x) that may have a line. A ray never turns back on either axis, so a walk that never does finds all."""
    x, y = origin
    right, bottom = min(x + radius + 1, layer.width), min(y + radius + 1, layer.height)
    window = Floor(layer, (max(x - radius, 0), max(y - radius, 0), right, bottom))
    open_west, open_north = ~window.crop(layer.west_rows), ~window.crop(layer.north_rows)
    found = 0
    for east, south in product((False, True), repeat=2):
        frontier = window.bit(origin)
        while frontier:
            across = frontier << 1 & open_west if east else (frontier & open_west) >> 1
            along = frontier << window.stride & open_north if south else (frontier & open_north) >> window.stride
            found |= across | along
            frontier = (across | along) & window.stand
    return _marked(found & window.whole, range(window.top, bottom), range(window.left, right + 1))
