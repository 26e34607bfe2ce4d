"""Placing an aura, cone, emanation, line or wall, and finding whom it reaches."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..components.magic import Aim, Area
from ..engine.events import Event
from ..engine.geometry import Cell, Cube, Grid, Point, flags_at, has_ray, measure, obstacles_of, shapes
from ..engine.geometry.cover import sides_of
from ..engine.geometry.features import COVER, DIFFICULT, EFFECT, GAP, MOVEMENT, SIGHT
from ..engine.play import Play
from ..errors import IllegalActionError, InvalidValueError
from .space import cubes, space
from .trace import Ruled
from .weapons import Space

_SHAPE_RULES = {
    "aura": ("aura.from-space-edges",),
    "cone": ("cone.quarter-circle", "cone.first-square"),
    "emanation": ("emanation.from-corner",),
    "line": ("line.straight",),
    "wall": ("line-of-effect.required",),
}
_WALL_HEIGHT = 4


class Template(Struct, frozen=True):
    """An area in its place."""

    area: Area
    origin: Cube
    """An emanation's corner, an aura's space, or the cell that a cone, line or wall starts from."""
    side: int = 1
    aim: Point = ()
    """A cone's direction, the cell that a line goes through, a wall's last cell, or one on an emanation's side."""
    hand: Literal["left", "right"] = "right"
    spreads: bool = False


class Caught(NamedTuple):
    creature: int
    has_cover: bool


def place(play: Play, area: Area, aim: Aim, source: Space | None) -> Template:
    """Settle an aim that may be loose. `source` is the space of whoever the area comes from, if anyone."""
    switch = play.ruleset.areas_round_corners
    if area.shape == "wall":
        return _stretch(play.grid, area, aim)
    if area.shape == "emanation":
        corner = _above_ground(_needed(aim.at, area))
        side = _side_of_corner(play, corner, aim.origin, source)
        return Template(area, corner, aim=side, spreads=switch == "auras-and-emanations")
    at, wide = source or (_above_ground(_needed(aim.origin or aim.at, area)), 1)
    if not play.grid.contains(at, wide):
        raise InvalidValueError(f"{at[:2]} is off the {play.grid.width} x {play.grid.height} map")
    if any(flags_at(play.grid, cell) & EFFECT for cell in measure.cells_of(at, wide)):
        raise IllegalActionError("line-of-effect.required", "inside-a-barrier", at=at[:2])
    if area.shape == "aura":
        return Template(area, at, wide, spreads=switch != "none")
    return _issue_from(area, aim, at, wide)


def _stretch(grid: Grid, area: Area, aim: Aim) -> Template:
    start = _above_ground(_needed(aim.at, area))
    end = _far_end(grid, start, _needed(aim.direction, area), area.size) if aim.to is None else _needed(aim.to, area)
    for cell in (start[:2], end[:2]):
        if not grid.contains(cell):
            raise InvalidValueError(f"{cell} is off the {grid.width} x {grid.height} map")
    return Template(area, start, aim=end[:2], hand=aim.hand)


def _far_end(grid: Grid, start: Cube, direction: Cube, length: int) -> Point:
    if not any(direction[:2]):
        raise InvalidValueError(f"a wall runs along the ground, so it needs a direction across it; got {direction}")
    dx, dy = measure.heading(direction)[:2]
    ends = ((start[0] + dx * steps, start[1] + dy * steps) for steps in range(length, 0, -1))
    return next(filter(grid.contains, ends), start)


def wall_cells(grid: Grid, template: Template) -> list[Cell]:
    """From its first cell on. Each shares an edge with the last, so that nothing slips through at a corner."""
    (x, y, _), (far_x, far_y) = template.origin, template.aim
    dx, dy, along, down = abs(far_x - x), abs(far_y - y), 0, 0
    cells = []
    while along <= dx and down <= dy and measure.length(along, down) < template.area.size:
        cell = x + (along if far_x > x else -along), y + (down if far_y > y else -down)
        if not grid.contains(cell):
            break
        cells.append(cell)
        if (2 * along + 1) * dy < (2 * down + 1) * dx:
            along += 1
        else:
            down += 1
    return cells


def _needed(point: Point | None, area: Area) -> Cube:
    if point is None or len(point) not in (2, 3):
        raise IllegalActionError("area.four-shapes", f"aim-{area.shape}")
    return measure.cube(point)


def _above_ground(point: Cube) -> Cube:
    if point[2] < 0:
        raise InvalidValueError(f"an area cannot start at {point}, below the ground")
    return point


def _side_of_corner(play: Play, corner: Cube, named: Point | None, source: Space | None) -> Cell:
    """A split corner's side must be named, unless the creator has a line to only one."""
    grid = play.grid
    sides = [side[0] for side in sides_of(obstacles_of(grid).layer(EFFECT), corner[:2])]
    if not sides:
        raise IllegalActionError("emanation.from-corner", "inside-a-barrier", at=corner[:2])
    if named is not None:
        grid.emanation(corner, 0, side=named)  # refuses a cell that is not open at this corner
        sides = [(named[0], named[1])]
    if source is not None:
        own = measure.cells_of(*source)
        sides = [side for side in sides if any(grid.corner_cover(corner, cell, side) != "total" for cell in own)]
    if not sides:
        raise IllegalActionError("line-of-effect.required", "no-line-of-effect", at=corner[:2])
    if len(sides) > 1:
        grid.emanation(corner, 0)  # refuses, and lists the sides
    return sides[0]


def _issue_from(area: Area, aim: Aim, at: Cube, wide: int) -> Template:
    origins = [(x, y, z) for z, (x, y) in product(range(at[2], at[2] + wide), measure.cells_of(at, wide))]
    own = set(origins)
    if aim.origin is not None:
        named = _needed(aim.origin, area)[: len(aim.origin)]
        origins = [cube for cube in origins if cube[: len(named)] == named]
        if not origins:
            raise IllegalActionError("cone.large-creator", "origin-not-own", at=named)
    if aim.direction is None:
        toward = _needed(aim.at, area)
        origins.sort(key=lambda origin: straight_squared(origin, toward))
    elif not any(step := _needed(aim.direction, area)) or max(map(abs, step)) > 1:
        raise InvalidValueError(f"a direction is made of -1, 0 and 1, not all 0; got {aim.direction}")
    for origin in origins:
        offset = measure.cube(aim.direction or [j - i for i, j in zip(origin, _needed(aim.at, area), strict=True)])
        if not any(offset):
            continue
        if area.shape == "cone":
            # It only widens, so it is clear of the space if its first cube is.
            if _moved(origin, measure.heading(offset)) not in own:
                return Template(area, origin, aim=measure.heading(offset))
        else:
            ahead = _moved(origin, offset)
            if all(own.isdisjoint(lane) for lane in shapes.lanes(origin, ahead, area.size, area.width, aim.hand)):
                return Template(area, origin, aim=ahead, hand=aim.hand)
    raise IllegalActionError("cone.excludes-creator" if area.shape == "cone" else "line.straight", "covers-creator")


def straight_squared(a: Cube, b: Cube) -> int:
    """For picking the nearest cube: counting squares would tie one straight ahead with one aside."""
    return sum((i - j) * (i - j) for i, j in zip(a, b, strict=True))


def _moved(origin: Cube, offset: Point) -> Cube:
    return origin[0] + offset[0], origin[1] + offset[1], origin[2] + offset[2]


def outline(grid: Grid, template: Template, level: int = 0) -> list[Cell]:
    """The cells that it would cover with nothing in the way."""
    area, origin, bounds = template.area, template.origin, (grid.width, grid.height)
    if area.shape == "wall":
        return wall_cells(grid, template) if 0 <= level - origin[2] < _WALL_HEIGHT else []
    if area.shape == "emanation":
        return shapes.emanation(origin, area.size, level, bounds)
    if area.shape == "aura":
        return shapes.aura(origin, template.side, area.size, level, bounds)
    if area.shape == "cone":
        return shapes.cone(origin, measure.cube(template.aim), area.size, level, bounds)
    lanes = shapes.lanes(origin, measure.cube(template.aim), area.size, area.width, template.hand)
    return [(x, y) for lane in lanes for x, y, z in lane if z == level and grid.contains((x, y))]


def _propagated(grid: Grid, template: Template, level: int) -> frozenset[Cell]:
    area, origin, aim = template.area, template.origin, template.aim
    if area.shape == "wall":  # it was cut to the room when it was made, and may be a barrier itself
        return frozenset(outline(grid, template, level))
    if area.shape == "emanation":
        return frozenset(grid.emanation(origin, area.size, aim, template.spreads, level))
    if area.shape == "aura":
        return frozenset(grid.aura(origin, template.side, area.size, template.spreads, level))
    if area.shape == "cone":
        return frozenset(grid.cone(origin, aim, area.size, level=level))
    return frozenset(grid.line(origin, aim, area.size, area.width, template.hand, level=level))


def covered(play: Play, template: Template, level: int = 0) -> frozenset[Cell]:
    return play.about_map(_propagated, template, level)


def nearby(play: Play, template: Template, beyond: int = 0) -> list[int]:
    """The creatures that may be in it, or within `beyond` of it."""
    return play.near(template.origin, template.area.size + template.side + 1 + beyond)


def origin_cubes(play: Play, template: Template) -> list[Cube]:
    """The open cubes at which it starts. A wall has none: it stands along all its length."""
    (x, y, z), shape = template.origin, template.area.shape
    if shape != "emanation":
        return [] if shape == "wall" else [(*cell, z) for cell in measure.cells_of(template.origin, template.side)]
    around = covered(play, replace(template, area=Area(shape, 1), spreads=False), z)
    return [(*cell, z) for cell in measure.cells_of((x - 1, y - 1), 2) if cell in around]


def _cells_reached(play: Play, template: Template, creature: int) -> list[Cell]:
    return [(x, y) for x, y, z in cubes(play, creature) if (x, y) in covered(play, template, z)]


def inside(play: Play, template: Template) -> list[int]:
    return [creature for creature in nearby(play, template) if _cells_reached(play, template, creature)]


def _cover(play: Play, template: Template, creature: int, reached: list[Cell]) -> str:
    if template.area.shape == "wall":
        return "none"
    if template.area.shape == "emanation":
        kinds = {play.grid.corner_cover(template.origin, cell, template.aim) for cell in reached}
        return next(kind for kind in ("none", "cover", "total") if kind in kinds)
    at, side = space(play, creature)
    return play.grid.cover(template.origin, at, template.side, side)


def sweep(play: Play, template: Template, creator: int | None) -> tuple[list[Caught], list[Event]]:
    """Whom it catches, and the rulings that explain who is in and who is out."""
    shape, grid = template.area.shape, play.grid
    rules = ["area.four-shapes", *_SHAPE_RULES[shape], "area.measured-like-movement", "effect.single-target-default"]
    if any(flags_at(grid, cell) & (DIFFICULT | MOVEMENT | SIGHT) for cell in covered(play, template)):
        rules.append("area.ignores-terrain")
    rulings: list[Event] = [Ruled(creator, rule=rule) for rule in rules]
    caught = []
    for creature in nearby(play, template):
        if reached := _cells_reached(play, template, creature):
            cover = _cover(play, template, creature, reached)
            caught.append(Caught(creature, cover != "none"))
            whole = len(set(reached)) == space(play, creature)[1] ** 2
            rulings += [Ruled(creature, rule=rule) for rule in _why_caught(shape, cover, whole)]
        elif any((x, y) in outline(grid, template, z) for x, y, z in cubes(play, creature)):
            cut_off_by = "aura.sealed-off" if shape == "aura" else "line-of-effect.from-area-origin"
            rulings.append(Ruled(creature, overruled_by=cut_off_by, rule=_SHAPE_RULES[shape][0]))
            if shape == "emanation":
                rulings.append(Ruled(creature, rule="emanation.cover-and-walls"))
    return caught, rulings


def _why_caught(shape: str, cover: str, whole: bool) -> Iterator[str]:
    if shape == "line":
        yield "line.partial-overlap"
    elif shape == "emanation" and not whole:
        yield "emanation.partial-overlap"
    if shape == "aura" and cover == "total":
        yield "aura.sealed-off"
    if cover != "none":
        yield {"aura": "aura.cover-applies", "emanation": "emanation.cover-and-walls"}.get(shape, "d20.cover")


def trace_effect(play: Play, caster: int, target: int) -> list[Event]:
    """The rulings under which an effect gets from one to the other. It is refused if it does not."""
    grid, own, other = play.grid, space(play, caster), space(play, target)
    if not has_ray(grid, EFFECT, *own, *other):
        raise IllegalActionError("line-of-effect.required", "no-line-of-effect", at=other[0][:2])
    by_a_gap = not has_ray(grid, EFFECT | GAP, *own, *other)
    applied = {
        "line-of-effect.required": True,
        "line-of-effect.gap": by_a_gap,
        "line-of-effect.solids-only": not by_a_gap and not has_ray(grid, COVER | SIGHT, *own, *other),
        "line-of-effect.traced-like-cover": grid.cover(own[0], other[0], own[1], other[1]) == "cover",
    }
    return [Ruled(caster, target, rule=rule) for rule, applies in applied.items() if applies]
