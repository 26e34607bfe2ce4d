"""The 32 corner-to-corner rays between two cells, and what each one meets.

Ray `4 * i + j` runs from corner i of the first cell to corner j of the second, where bit 0 of a corner means east
and bit 1 south. Rays 16 to 31 run the other way. What a ray meets depends only on the offset, so it is tabled.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

CELL, NORTH, WEST = 1, 2, 4
Obstacle: TypeAlias = tuple[int, int, int]
"""x, y and which part of that cell: CELL, or its NORTH or WEST edge."""
PairTable: TypeAlias = tuple[tuple[int, tuple[int, ...]], ...]

ALL_RAYS = (1 << 32) - 1
FORWARD_RAYS = (1 << 16) - 1

_TURNED = {CELL: CELL, NORTH: WEST, WEST: NORTH}
_SCALE = 1 << 32
_START_NUDGE = 1
_END_NUDGE = 1 << 16


def _corner(x: int, y: int, corner: int, nudge: int) -> tuple[int, int]:
    east, south = corner & 1, corner & 2
    return x * _SCALE + (_SCALE - nudge if east else nudge), y * _SCALE + (_SCALE - nudge if south else nudge)


def trace(dx: int, dy: int, ray: int) -> Iterator[Obstacle]:
    """What one ray meets on its way from (0, 0) to (dx, dy), nearest first, leaving out those two cells."""
    near, far = (_START_NUDGE, _END_NUDGE) if ray < 16 else (_END_NUDGE, _START_NUDGE)
    x0, y0 = _corner(0, 0, ray >> 2 & 3, near)
    x1, y1 = _corner(dx, dy, ray & 3, far)
    run, rise = abs(x1 - x0), abs(y1 - y0)
    east, south = x1 > x0, y1 > y0
    step_x, step_y = (1 if east else -1), (1 if south else -1)
    # Negative while the next vertical grid line comes before the next horizontal one.
    lead = (_SCALE - x0 if east else x0) * rise - (_SCALE - y0 if south else y0) * run
    x = y = 0
    while x != dx or y != dy:
        if y == dy or (x != dx and lead < 0):
            yield x + east, y, WEST
            x += step_x
            lead += _SCALE * rise
        elif x == dx or lead > 0:
            yield x, y + south, NORTH
            y += step_y
            lead -= _SCALE * run
        else:  # exactly through a corner, so it touches all that meets there
            yield from ((x + east, y, WEST), (x + east, y + step_y, WEST))
            yield from ((x, y + south, NORTH), (x + step_x, y + south, NORTH))
            yield from ((x + step_x, y, CELL), (x, y + step_y, CELL))
            x, y = x + step_x, y + step_y
            lead += _SCALE * (rise - run)
        if x != dx or y != dy:
            yield x, y, CELL


@lru_cache(maxsize=1024)
def blockers(dx: int, dy: int) -> dict[Obstacle, int]:
    """For each obstacle between (0, 0) and (dx, dy), the rays that it would block, a bit each."""
    if dx < 0:
        mirrored = blockers(-dx, dy).items()
        return {((part == WEST) - x, y, part): _flip_east_west(rays) for (x, y, part), rays in mirrored}
    if dy < 0:
        mirrored = blockers(dx, -dy).items()
        return {(x, (part == NORTH) - y, part): _flip_north_south(rays) for (x, y, part), rays in mirrored}
    if dx < dy:
        return {(y, x, _TURNED[part]): _turn(rays) for (x, y, part), rays in blockers(dy, dx).items()}
    found: dict[Obstacle, int] = {}
    for ray in range(32):
        for obstacle in trace(dx, dy, ray):
            found[obstacle] = found.get(obstacle, 0) | 1 << ray
    return found


def _swap(rays: int, mask: int, shift: int) -> int:
    return (rays & mask) << shift | (rays >> shift) & mask


def _flip_east_west(rays: int) -> int:
    return _swap(_swap(rays, 0x55555555, 1), 0x0F0F0F0F, 4)


def _flip_north_south(rays: int) -> int:
    return _swap(_swap(rays, 0x33333333, 2), 0x00FF00FF, 8)


def _turn(rays: int) -> int:
    """With x and y exchanged, the north-east and south-west corners change places."""
    ends = rays & 0x99999999 | _swap(rays, 0x22222222, 1)
    return ends & 0xF00FF00F | _swap(ends, 0x00F000F0, 4)


def needed_rays(dx: int, dy: int, parts: int = CELL | NORTH | WEST) -> list[frozenset[Obstacle]]:
    """What each ray meets of these parts, without the rays that meet all that another does: those never decide."""
    blocked = [(obstacle, rays) for obstacle, rays in blockers(dx, dy).items() if obstacle[2] & parts]
    distinct = {frozenset([obstacle for obstacle, rays in blocked if rays >> ray & 1]) for ray in range(32)}
    return [met for met in distinct if not any(other < met for other in distinct)]


@lru_cache(maxsize=8192)
def _survivors(cell: int, north: int, west: int) -> tuple[int, ...]:
    """Given the rays that each part blocks, those that survive each cell code. Few differ, so tables share them."""
    survivors = [ALL_RAYS]
    for blocked in (cell, north, west):
        survivors += [rays & ~blocked for rays in survivors]
    return tuple(survivors)


@lru_cache(maxsize=8)
def pair_tables(width: int) -> dict[tuple[int, int], PairTable]:
    """Where the maps of one width keep their tables, by offset."""
    return {}


def pair_table(dx: int, dy: int, width: int) -> PairTable:
    """Per cell on the way, nearest first: its offset in a flat map, and the rays that survive each cell code."""
    blocked = blockers(dx, dy)
    cells = sorted({(x, y) for x, y, _ in blocked}, key=lambda cell: abs(cell[0]) + abs(cell[1]))
    return tuple(
        (y * width + x, _survivors(*[blocked.get((x, y, part), 0) for part in (CELL, NORTH, WEST)])) for x, y in cells
    )


def from_corner(corner: int) -> int:
    """The four forward rays that start at one corner."""
    return 0xF << 4 * corner
