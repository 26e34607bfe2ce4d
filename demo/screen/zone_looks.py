"""How a lasting area of the view looks on the board."""

from functools import lru_cache
from typing import get_args

from ...engine.geometry import Grid
from ...engine.geometry.features import FOG
from ...systems.views import Patch
from ..board.zones import ZoneLook

# The first that fits. A blade barrier is force too.
_MARKS: dict[str, ZoneLook] = {
    "antimagic": "antimagic",
    "prismatic": "prismatic",
    "blade": "blades",
    "web": "web",
    "grease": "grease",
    "fire": "fire",
    "force": "force",
    "cloud": "cloud",
}
_STANDS_IN_FOR: dict[ZoneLook, str] = {"fire": FOG, "web": "~", "grease": "~"}
ZONE_ICONS: dict[ZoneLook, str] = {"antimagic": "antimagic", "web": "entangled", "cloud": "gaseous", "fire": "warn"}


def look_of(zone: Patch) -> ZoneLook:
    return next((look for mark, look in _MARKS.items() if mark in zone.descriptors), "plain")


def in_layers(zones: tuple[Patch, ...]) -> list[Patch]:
    return sorted(zones, key=lambda zone: get_args(ZoneLook).index(look_of(zone)))


@lru_cache(maxsize=2)
def ground_under(grid: Grid, zones: tuple[Patch, ...]) -> Grid:
    """The map to draw. To the rules flames are fog and a web is rubble, but neither should look like it."""
    bare = {
        (x, y): "." for zone in zones for x, y in zone.cells if grid.rows[y][x] == _STANDS_IN_FOR.get(look_of(zone))
    }
    return grid.edited(cells=bare) if bare else grid
