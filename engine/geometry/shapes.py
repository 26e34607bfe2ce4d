"""Straight paths and the four area shapes on open ground, before walls have their say. An area is read at one level."""

from collections.abc import Iterator
from itertools import product

from ...errors import InvalidValueError
from .measure import Cell, Cube, gap, length, sign


def _box(x: int, y: int, reach: int, size: int, bounds: Cell) -> Iterator[Cell]:
    across = range(max(x - reach, 0), min(x + size + reach, bounds[0]))
    return product(across, range(max(y - reach, 0), min(y + size + reach, bounds[1])))


def _far_side(offset: int) -> int:
    return offset + 1 if offset >= 0 else -offset


def emanation(corner: Cube, radius: int, level: int, bounds: Cell) -> list[Cell]:
    x0, y0, z0 = corner
    dz = _far_side(level - z0)
    box = _box(x0, y0, radius, 0, bounds)
    return [(x, y) for x, y in box if length(_far_side(x - x0), _far_side(y - y0), dz) <= radius]


def aura(at: Cube, size: int, radius: int, level: int, bounds: Cell) -> list[Cell]:
    x0, y0, z0 = at
    dz = gap(z0, size, level, 1)
    box = _box(x0, y0, radius, size, bounds)
    return [(x, y) for x, y in box if length(gap(x0, size, x, 1), gap(y0, size, y, 1), dz) <= radius]


def cone(origin: Cube, direction: Cube, reach: int, level: int, bounds: Cell) -> list[Cell]:
    if not any(direction) or any(abs(step) > 1 for step in direction):
        raise InvalidValueError(f"a cone's direction is made of -1, 0 and 1, not all 0; got {direction}")

    def holds(offset: Cube) -> bool:
        ahead = [part * step for part, step in zip(offset, direction, strict=True) if step]
        aside = [abs(part) for part, step in zip(offset, direction, strict=True) if not step]
        return min(ahead) >= 1 and max(aside, default=0) < max(ahead) and length(*offset) <= reach

    x0, y0, z0 = origin
    return [(x, y) for x, y in _box(x0, y0, reach, 1, bounds) if holds((x - x0, y - y0, level - z0))]


def axis_offsets(aim: Cube) -> Iterator[Cube]:
    """Without end, the cubes whose inside is crossed by the axis from the centre of (0, 0, 0) through `aim`."""
    axes = [axis for axis in range(3) if aim[axis]]
    whole = 1
    for axis in axes:
        whole *= abs(aim[axis])
    # The axis leaves a cube at times (2k + 1) / |aim|, here scaled to integers.
    due = {axis: whole // abs(aim[axis]) for axis in axes}
    offset = [0, 0, 0]
    while True:
        now = min(due.values())
        for axis in axes:
            if due[axis] == now:
                offset[axis] += sign(aim[axis])
                due[axis] += 2 * whole // abs(aim[axis])
        yield offset[0], offset[1], offset[2]


def _sideways(aim: Cube, hand: str) -> Cell:
    dx, dy, _ = aim
    turn = 1 if hand == "right" else -1
    if dx == dy == 0:
        return turn, 0
    x, y = -sign(dy) * turn, sign(dx) * turn
    along_y = abs(dx) > abs(dy) or (abs(dx) == abs(dy) and y * dy < 0)
    return (0, y) if along_y else (x, 0)


def lanes(origin: Cube, toward: Cube, reach: int, width: int, hand: str) -> list[list[Cube]]:
    """A line's one or two lanes of cubes, in order, cut to its length."""
    aim = toward[0] - origin[0], toward[1] - origin[1], toward[2] - origin[2]
    if not any(aim):
        raise InvalidValueError("a line must be aimed at a cell other than its origin")
    if width not in (1, 2) or hand not in ("left", "right"):
        raise InvalidValueError(f"a line has width 1 or 2 and hand 'left' or 'right'; got {width!r} and {hand!r}")
    found = []
    for shift_x, shift_y in [(0, 0), _sideways(aim, hand)][:width]:
        lane = []
        for dx, dy, dz in axis_offsets(aim):
            if length(dx, dy, dz) > reach + 2:
                break
            if length(dx + shift_x, dy + shift_y, dz) <= reach:
                lane.append((origin[0] + dx + shift_x, origin[1] + dy + shift_y, origin[2] + dz))
        found.append(lane)
    return found


def straight_paths(start: Cube, end: Cube) -> list[tuple[Cube, ...]]:
    """The squares along a straight line: one path, or two where it runs exactly between squares."""
    steps = max(abs(j - i) for i, j in zip(start, end, strict=True))

    def along(axis: int, step: int, tie: int) -> int:
        return start[axis] + (2 * (end[axis] - start[axis]) * step + steps - tie) // (2 * steps)

    paths = (
        tuple((along(0, step, tie), along(1, step, tie), along(2, step, tie)) for step in range(1, steps + 1))
        for tie in (0, 1)
    )
    return list(dict.fromkeys(paths))
