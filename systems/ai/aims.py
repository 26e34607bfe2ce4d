"""Where to put an area, so that it takes in the most that is worth taking in."""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from ...components.magic import Area
from ...engine.geometry import Cube, measure
from ...engine.geometry.walking import STEPS
from ...engine.play import Play
from ..actions import Cast, UseItem
from ..space import cells, cubes, position, space

_TRIED = 10
"""How many of the corners that look best on open ground are checked against the walls."""


def _corner_gap(corner: Cube, at: Cube, side: int) -> int:
    """From a grid corner to the nearest cube of a space, which is 1 if they touch."""
    return measure.length(
        *(max(start + 1 - own, own - start - side + 1, 1) for own, start in zip(corner[:2], at[:2], strict=True))
    )


def _corners(belief: Play, radius: int, worths: Mapping[int, float], limit: int, actor: int) -> list[Cube]:
    """Those that would be best with nothing in the way, and then those at which the foes stand."""
    scores: dict[Cube, float] = {}
    wanted = [creature for creature, worth in worths.items() if worth > 0]
    for level in {position(belief, creature)[2] for creature in wanted}:
        for creature, worth in worths.items():
            (x, y, z), side = space(belief, creature)
            around = product(range(x - radius + 1, x + side + radius), range(y - radius + 1, y + side + radius))
            for i, j in around if abs(z - level) < radius + side else ():
                if _corner_gap((i, j, level), (x, y, z), side) <= radius:
                    scores[i, j, level] = scores.get((i, j, level), 0) + worth
    own, grid = space(belief, actor), belief.grid

    def away(corner: Cube) -> int:
        return _corner_gap(corner, *own)

    usable = (c for c in scores if 0 <= c[0] <= grid.width and 0 <= c[1] <= grid.height and away(c) <= limit + 1)
    ranked = sorted(usable, key=lambda corner: (-round(scores[corner], 6), away(corner), corner))
    open_to_it = (c for c in ranked if scores[c] > 0 and grid.contains(c) and grid.line_of_effect(own[0], c, own[1]))
    best = [corner for corner, _ in zip(open_to_it, range(_TRIED), strict=False)]
    return list(dict.fromkeys((*best, *(position(belief, creature) for creature in wanted))))


def aims(
    belief: Play, action: Cast | UseItem, area: Area, limit: int, worths: Mapping[int, float]
) -> Iterator[Cast | UseItem]:
    """Aims worth trying, legal or not. `worths` says what catching each creature gains. `limit` is the range."""
    actor = action.actor
    wanted = [creature for creature, worth in worths.items() if worth > 0 and creature != actor]
    own = cells(belief, actor)
    if area.shape == "aura":
        yield replace(action, target=actor)
    elif area.shape == "wall":
        yield from (replace(action, target=creature) for creature in wanted)
    elif area.shape == "emanation":
        for corner in _corners(belief, area.size, worths, limit, actor):
            yield replace(action, at=corner, origin=corner[:2] if belief.grid.contains(corner) else None)
    elif area.shape == "cone":
        yield from (replace(action, direction=step, origin=cell) for step in STEPS for cell in own)
        # Up or down at those on another level.
        yield from (replace(action, target=c) for c in wanted if position(belief, c)[2] != position(belief, actor)[2])
    else:
        through = dict.fromkeys(cube for creature in wanted for cube in cubes(belief, creature))
        yield from (replace(action, at=cube, origin=cell) for cube in through for cell in own)
