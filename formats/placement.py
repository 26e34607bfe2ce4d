"""Places the sides of a fight on a map that gives no starting squares."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise
from math import isqrt
from typing import NamedTuple, TypeAlias

from ..engine.geometry import Cell, Grid
from ..engine.geometry.features import CHASM, PLATE, WATER
from ..engine.geometry.walking import squeezed
from ..errors import InvalidValueError
from ..systems.spawning import MAX_CREATURES
from .placement_ground import Appeal, Ground, Walk

_HAZARDS = {WATER: "in water", CHASM: "over a chasm", PLATE: "on a pressure plate"}

_Sides: TypeAlias = Mapping[str, Sequence[int]]
_Places: TypeAlias = dict[str, list[int]]


class _Spacing(NamedTuple):
    """The least and greatest walk to the nearest other side, in squares."""

    least: int
    most: int
    loose: bool = False  # a side may string out along a corridor, and through doors
    outdoors: bool = False  # the walk may cross rooms of less appeal, which might be rock


_SPACINGS = (  # best first
    _Spacing(10, 20),
    _Spacing(8, 20),
    _Spacing(8, 20, loose=True),
    _Spacing(6, 20),
    _Spacing(8, 20, outdoors=True),
    _Spacing(4, 20),
    _Spacing(4, 40, loose=True, outdoors=True),
    _Spacing(3, 20),
    _Spacing(2, 40, loose=True, outdoors=True),
)
# The search is bounded, so that a hopeless request fails quickly on any size of map.
_ARENAS_TRIED = 6
_SPREAD_SEEDS = 8
_SQUARES_TRIED = 1500


def place_sides(grid: Grid, sides: _Sides, at: Mapping[str, Cell] | None = None) -> dict[str, list[Cell]]:
    """The top-left cell of each creature, given for each side the size in squares of each creature's space.

    Each side stands in a group, 8 to 20 squares' walk from the next where the map allows, and all can reach each other
    by opening doors and squeezing. Nobody starts in water, over a chasm or on a pressure plate. Enclosed rooms with a
    door or a light come first. `at` names the cell round which a side gathers; its first creature stands there if it
    fits. Raises `InvalidValueError` if this cannot be done.
    """
    at = at or {}
    ground = Ground(grid)
    _check_sides(grid, sides)
    anchors = {side: _anchor(ground, sides, side, cell) for side, cell in at.items()}
    _check_anchors(ground, anchors)
    present = {side: sizes for side, sizes in sides.items() if sizes}
    places = _search(ground, present, {side: anchors[side] for side in present if side in anchors}) if present else {}
    return {side: [ground.cell(place) for place in places.get(side, ())] for side in sides}


def _check_sides(grid: Grid, sides: _Sides) -> None:
    count = sum(map(len, sides.values()))
    if count > MAX_CREATURES:
        raise InvalidValueError(f"there are {count:,} creatures to place; the limit is {MAX_CREATURES:,}")
    for side, sizes in sides.items():
        for size in sizes:
            if not isinstance(size, int) or size < 1:
                raise InvalidValueError(f"a space is a whole number of squares from 1; the side {side!r} has {size!r}")
            if size > min(grid.width, grid.height):
                raise _too_big(grid, side, size)


def _too_big(grid: Grid, side: str, size: int) -> InvalidValueError:
    return InvalidValueError(
        f"the side {side!r} has a creature of {size} x {size} squares, "
        f"which fits nowhere on the {grid.width} x {grid.height} map"
    )


def _anchor(ground: Ground, sides: _Sides, side: str, cell: Cell) -> int:
    grid = ground.grid
    if side not in sides:
        raise InvalidValueError(f"there is no side {side!r} to place; the sides are {', '.join(map(repr, sides))}")
    if not (isinstance(cell, Sequence) and len(cell) == 2 and all(isinstance(part, int) for part in cell)):
        raise InvalidValueError(f"the side {side!r} must start at (x, y) in whole squares; got {cell!r}")
    if not grid.contains(cell):
        raise InvalidValueError(f"the side {side!r} cannot start at {cell}, off the {grid.width} x {grid.height} map")
    if hazard := _HAZARDS.get(grid.rows[cell[1]][cell[0]]):
        raise InvalidValueError(f"the side {side!r} cannot start at {cell}, {hazard}")
    if not ground.fits(ground.place(cell), 1):
        raise InvalidValueError(f"the side {side!r} cannot start at {cell}, inside an obstacle or a doorway")
    return ground.place(cell)


def _check_anchors(ground: Ground, anchors: Mapping[str, int]) -> None:
    regions = ground.paths(doors_open=True).regions
    for (side, place), (other, other_place) in pairwise(sorted(anchors.items(), key=lambda item: item[1])):
        if place == other_place:
            raise InvalidValueError(f"the sides {side!r} and {other!r} cannot both start at {ground.cell(place)}")
        if regions[place] != regions[other_place]:
            raise InvalidValueError(
                f"the sides {side!r} at {ground.cell(place)} and {other!r} at {ground.cell(other_place)} "
                "could never meet: no walk joins them, even through doors"
            )


def _search(ground: Ground, sides: _Sides, anchors: Mapping[str, int]) -> _Places:
    for side, sizes in sides.items():
        if 1 not in ground.paths(max(sizes), doors_open=False).stand:
            raise _too_big(ground.grid, side, max(sizes))
    for appeal in sorted(set(ground.appeal)):
        arenas = _arenas(ground, sides, anchors, appeal)
        for spacing in _SPACINGS:
            for arena in arenas:
                if places := arena.deploy(spacing):
                    return places
    count = sum(map(len, sides.values()))
    given = "".join(f", with {side!r} at {ground.cell(place)}" for side, place in anchors.items())
    raise InvalidValueError(
        f"found no room on the {ground.grid.width} x {ground.grid.height} map for {count:,} creatures "
        f"to start with their sides apart and still reach each other{given}"
    )


def _arenas(ground: Ground, sides: _Sides, anchors: Mapping[str, int], appeal: Appeal) -> list["_Arena"]:
    """The regions through which the biggest creature can squeeze, those with the most rooms of this appeal first."""
    width = squeezed(max(map(max, sides.values())))
    wide, narrow = (ground.paths(size, doors_open=True).regions for size in (width, 1))
    home = narrow[next(iter(anchors.values()))] if anchors else None
    regions = defaultdict(list)
    for place, (region, found) in enumerate(zip(wide, ground.appeal, strict=True)):
        if region and found <= appeal and home in (None, narrow[place]):
            regions[region].append(place)
    needed = sum(_area(sizes) for side, sizes in sides.items() if side not in anchors)
    roomy = [places for places in regions.values() if len(places) * width * width >= needed]
    anchored = {wide[place] for place in anchors.values()}
    roomy.sort(key=lambda places: (wide[places[0]] not in anchored, -len(places)))
    return [_Arena(ground, sides, anchors, appeal, width, places) for places in roomy[:_ARENAS_TRIED]]


def _area(sizes: Sequence[int]) -> int:
    return sum(size * size for size in sizes)


class _Arena:
    """The `places` of some appeal in one region that a space of side `width` can walk, and the sides to put there."""

    def __init__(
        self, ground: Ground, sides: _Sides, anchors: Mapping[str, int], appeal: Appeal, width: int, places: list[int]
    ) -> None:
        self.ground = ground
        self.sides = sides
        self.anchors = anchors
        self.appeal = appeal
        self.places = places
        self._wide = ground.paths(width, doors_open=True).regions
        self._covering = ground.space(0, width)
        # The biggest creatures have the least choice, so their sides go first.
        self._waiting = sorted((side for side in sides if side not in anchors), key=lambda side: -max(sides[side]))

    def deploy(self, spacing: _Spacing) -> _Places | None:
        """Places for every side, or None if this spacing cannot be had here."""
        for first in [self._anchored] if self.anchors else self._openings(spacing):
            if first and (places := self._complete(first, spacing)):
                return places
        return None

    @cached_property
    def _anchored(self) -> _Places | None:
        """The sides whose starts were given. They may stand in any room, and as near each other as they like."""
        places: _Places = {}
        taken = set(self.anchors.values())  # each side's own cell is kept for it
        for side, anchor in self.anchors.items():
            taken.remove(anchor)
            groups = (self._gather(side, anchor, loose, taken.__contains__) for loose in (False, True))
            group = next(filter(None, groups), None)
            if group is None:
                return None
            places[side] = group
            taken.update(self._filled(side, group))
        return places

    def _openings(self, spacing: _Spacing) -> Iterator[_Places]:
        side = self._waiting[0]
        for seed in self._seeds[: max(_SQUARES_TRIED // sum(map(_area, self.sides.values())), 2)]:
            if group := self._gather(side, seed, spacing.loose, lambda place: not self._suits(place)):
                yield {side: group}

    @cached_property
    def _seeds(self) -> list[int]:
        """Where the first side might stand: the middle, then the far corners, then a spread of other places."""
        ground, size = self.ground, max(self.sides[self._waiting[0]])
        places = [place for place in self.places if ground.fits(place, size)]
        if not places:
            return []
        cells = [ground.cell(place) for place in places[:: len(places) // 5000 + 1]]
        x, y = (sum(axis) // len(cells) for axis in zip(*cells, strict=True))
        middle = min(cells, key=lambda cell: ground.grid.distance(cell, (x, y)))
        corners = [pick(cells, key=slant) for slant in (sum, lambda cell: cell[0] - cell[1]) for pick in (min, max)]
        spread = cells[:: len(cells) // _SPREAD_SEEDS + 1]
        return [ground.place(cell) for cell in dict.fromkeys([middle, *corners, *spread])]

    def _complete(self, first: _Places, spacing: _Spacing) -> _Places | None:
        """Add the other sides, each at the nearest spot that is far enough from all before it."""
        ground, places = self.ground, dict(first)
        too_near: set[int] = set()

        def passable(place: int) -> bool:
            return spacing.outdoors or ground.appeal[place] <= self.appeal or ground.is_doorway(place)

        # A short cut through the outside still makes two sides near, so nearness is measured on a walk of its own.
        near = Walk(ground.paths(doors_open=True), 2 * spacing.least - 1)
        walk = Walk(ground.paths(doors_open=True), 2 * spacing.most + 1, passable)

        def occupy(side: str) -> None:
            filled = self._filled(side, places[side])
            walk.start_at(filled)
            near.start_at(filled)
            too_near.update(near)
            too_near.update(beside for place in filled for beside in ground.space(place - ground.stride - 1, 3))

        def barred(place: int) -> bool:
            return place in too_near or not self._suits(place)

        for side in first:
            occupy(side)
        for side in self._waiting:
            if side in places:
                continue
            sizes = self.sides[side]
            biggest = max(sizes)
            spots = (place for place in walk if not barred(place) and ground.fits(place, biggest))
            tried = islice(spots, max(_SQUARES_TRIED // _area(sizes), 3))
            group = next(filter(None, (self._gather(side, spot, spacing.loose, barred) for spot in tried)), None)
            if group is None:
                return None
            places[side] = group
            occupy(side)
        return places

    def _gather(self, side: str, anchor: int, loose: bool, barred: Callable[[int], bool]) -> list[int] | None:
        """A side's places round `anchor`. None if it does not fit there."""
        ground, sizes = self.ground, self.sides[side]
        radius = 2 + (sum(sizes) if loose else isqrt(_area(sizes)))
        paths = ground.paths(doors_open=loose)
        places: dict[int, int] = {}
        taken: set[int] = set()

        def take(creature: int, place: int) -> bool:
            size = sizes[creature]
            if not ground.fits(place, size) or not self._joins(place, size):
                return False
            space = ground.space(place, size)
            if any(part in taken or barred(part) for part in space):
                return False
            places[creature] = place
            taken.update(space)
            return True

        def passable(place: int) -> bool:
            # Going round what is barred keeps a side from forming on both flanks of another.
            return side in self.anchors or not barred(place) or ground.is_doorway(place)

        if side in self.anchors:
            take(0, anchor)
        for size in sorted(set(sizes), reverse=True):
            walk = Walk(paths, 2 * radius + 1, passable)
            walk.start_at([anchor])
            for creature in range(len(sizes)):
                if sizes[creature] == size and creature not in places and not any(take(creature, at) for at in walk):
                    return None
        return [places[creature] for creature in range(len(sizes))]

    def _filled(self, side: str, group: Sequence[int]) -> list[int]:
        spaces = zip(group, self.sides[side], strict=True)
        return [part for place, size in spaces for part in self.ground.space(place, size)]

    def _joins(self, place: int, size: int) -> bool:
        """Whether a creature here can squeeze its way to the arena."""
        regions = self.ground.paths(squeezed(size), doors_open=True).regions
        return regions[place] == regions[self.places[0]]

    def _suits(self, place: int) -> bool:
        """Whether a cell is in a good enough room, and the biggest creature can get to it."""
        region = self._wide[self.places[0]]
        return self.ground.appeal[place] <= self.appeal and any(
            place >= offset and self._wide[place - offset] == region for offset in self._covering
        )
