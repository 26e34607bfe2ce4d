"""How well each square is lit, and what darkvision and low-light vision make of it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from ..components.base import Trait
from ..components.items import Item, Lying
from ..components.senses import Darkvision, Invisible, LowLightVision, SeeInvisible
from ..components.surroundings import Darkness, LightSource
from ..engine.geometry import Cell, Cube, Grid, has_ray, measure
from ..engine.geometry.features import EFFECT, NEAR_SIGHT
from ..engine.play import Play
from ..engine.plugin import Plugin
from .ground import environment, is_away, is_inside, longest_ranges
from .questions import DeadMagic, Sight
from .space import cubes, position, space

plugin = Plugin("light")

T = TypeVar("T", bound=Trait)
Level: TypeAlias = Literal["dark", "shadowy", "bright"]
RULE = "d20.light-levels"
_RANK: dict[Level, int] = {"dark": 0, "shadowy": 1, "bright": 2}
_AMBIENT: dict[str, Level] = {"bright": "bright", "shadowy": "shadowy", "moonlight": "shadowy", "dark": "dark"}


class Lamp(NamedTuple):
    at: Cube
    side: int
    source: LightSource
    bearer: int | None = None


class Seeing(NamedTuple):
    """How one square looks to one observer."""

    level: Level
    in_color: bool = True
    rules: tuple[str, ...] = ()


_DAYLIGHT = Seeing("bright")


def fixed_lamps(grid: Grid) -> list[Lamp]:
    """A map's lamp is bright to its radius, and shadowy to twice that."""
    lamps = []
    for light in grid.lights:
        x, y = (
            min(max(int(part), 0), most - 1) for part, most in zip(light.at, (grid.width, grid.height), strict=True)
        )
        lamps.append(Lamp((x, y, 0), 1, LightSource(int(light.radius + 0.5), int(2 * light.radius + 0.5))))
    return lamps


def sheds_light(play: Play, bearer: int) -> bool:
    """Whether its light, or its darkness, would fall on the map."""
    return not is_inside(play, bearer) and not is_away(play, bearer)


def _borne(play: Play, kind: type[T], near: Cube, distance: int) -> Iterator[tuple[Cube, int, T, int | None]]:
    """The traits of this class on creatures and on the floor: where each is, and who bears it."""
    for bearer in play.near(near, distance) if play.any_has(kind) else ():
        for trait in play.traits(bearer, kind):
            if sheds_light(play, bearer):
                yield *space(play, bearer), trait, bearer
    yield from _lying(play, kind)


def _lying(play: Play, kind: type[T]) -> list[tuple[Cube, int, T, None]]:
    return play.recall((_lying, kind), lambda: list(_search_the_floor(play, kind))) if play.any_has(Lying) else []


def _search_the_floor(play: Play, kind: type[T]) -> Iterator[tuple[Cube, int, T, None]]:
    for thing in play.holders(Lying):
        spot, item = play.need(thing, Lying), play.get(thing, Item)
        at = spot.x, spot.y, 0
        for found in item.grants if item else play.traits(thing, kind):
            if not isinstance(found, kind):
                continue
            if item is None or item.mundane:
                yield at, 1, found, None
            elif not play.ask(DeadMagic(at)).rule:
                yield at, 1, replace(found, kind="item"), None


def carried_lamps(play: Play, near: Cube, multiplier: int, beyond: int = 0) -> list[Lamp]:
    reach = longest_ranges(play).light * multiplier
    return [Lamp(*found) for found in _borne(play, LightSource, near, reach + beyond)]


def _is_any_darkness(play: Play) -> bool:
    return Darkness in play.kinds or (Lying in play.kinds and bool(_lying(play, Darkness)))


def shades(play: Play, near: Cube, beyond: int = 0) -> list[tuple[Cube, int, Darkness, int | None]]:
    if not _is_any_darkness(play):
        return []
    return list(_borne(play, Darkness, near, longest_ranges(play).light + beyond))


def shine(grid: Grid, lamp: Lamp, cube: Cube, multiplier: int) -> Level:
    away, source = measure.distance(lamp.at, lamp.side, cube, 1), lamp.source
    if away > max(source.bright, source.shadowy) * multiplier:
        return "dark"
    if not has_ray(grid, NEAR_SIGHT, lamp.at, lamp.side, cube, 1):
        return "dark"
    return "bright" if source.bright and away <= source.bright * multiplier else "shadowy"


def _fixed_level(grid: Grid, cube: Cube, multiplier: int) -> Level:
    return max((shine(grid, lamp, cube, multiplier) for lamp in fixed_lamps(grid)), key=_RANK.__getitem__)


def _works_in(play: Play, glow: Trait, cube: Cube) -> bool:
    return glow.kind == "ex" or not play.ask(DeadMagic(cube)).rule


def _lamplight(play: Play, cube: Cube, multiplier: int) -> tuple[Level, int | None]:
    """The best that any lamp gives, with its bearer."""
    best: tuple[Level, int | None] = "dark", None
    if play.grid.lights:
        best = play.about_map(_fixed_level, cube, multiplier), None
    for lamp in () if best[0] == "bright" else carried_lamps(play, cube, multiplier):
        level = shine(play.grid, lamp, cube, multiplier)
        if _RANK[level] > _RANK[best[0]] and _works_in(play, lamp.source, cube):
            best = level, lamp.bearer
    return best


def shade_over(play: Play, cube: Cube) -> Level:
    """The best light that magical darkness leaves possible here."""
    over = [
        shade
        for at, side, shade, _ in shades(play, cube)
        if measure.distance(at, side, cube, 1) <= shade.radius
        and has_ray(play.grid, EFFECT, at, side, cube, 1)
        and _works_in(play, shade, cube)
    ]
    return "bright" if not over else "dark" if any(shade.total for shade in over) else "shadowy"


def is_engulfed(play: Play, creature: int) -> bool:
    """Whether total magical darkness covers all its space, so that it sees nothing even outside."""
    return _is_any_darkness(play) and all(shade_over(play, cube) == "dark" for cube in cubes(play, creature))


def low_light_multiplier(play: Play, observer: int) -> int:
    return max((4 if eyes.superior else 2 for eyes in play.traits(observer, LowLightVision)), default=1)


def is_lamp(item: Item) -> bool:
    return any(isinstance(trait, LightSource) for trait in item.grants)


def darkvision_range(play: Play, observer: int) -> int:
    """-1 for none."""
    return max((sense.range for sense in play.traits(observer, Darkvision)), default=-1)


def _by_light(play: Play, cube: Cube, multiplier: int) -> Seeing:
    ambient = environment(play).light
    if ambient == "bright":
        return _DAYLIGHT
    if ambient == "moonlight" and multiplier > 1:
        return Seeing("bright", rules=("low-light.moonlight", "low-light.color-and-reading"))
    level, bearer = play.recall((_lamplight, cube, multiplier), lambda: _lamplight(play, cube, multiplier))
    if _RANK[level] <= _RANK[_AMBIENT[ambient]]:
        return Seeing(_AMBIENT[ambient])
    rules = ["d20.light-sources"]
    if bearer is not None and play.has(bearer, Invisible):
        rules.append("invisibility.light-still-shines")
    if multiplier > 1 and _lamplight(play, cube, 1)[0] != level:
        rules += ["low-light.superior" if multiplier > 2 else "low-light.doubles-range", "low-light.color-and-reading"]
    return Seeing(level, rules=tuple(rules))


def _by_eyes(play: Play, observer: int, cube: Cube) -> Seeing:
    multiplier = low_light_multiplier(play, observer)
    lit = _by_light(play, cube, multiplier)
    if lit.level == "bright" or measure.distance(*space(play, observer), cube, 1) > darkvision_range(play, observer):
        return lit
    rules = ["darkvision.sees-in-dark", *(["darkvision.no-color"] if lit.level == "dark" else [])]
    if _by_light(play, position(play, observer), multiplier).level == "bright":
        rules.append("darkvision.light-does-not-hinder")
    return Seeing("bright", lit.level != "dark", tuple(rules))


def seeing(play: Play, observer: int, cube: Cube) -> Seeing:
    """Walls and fog aside. Magical darkness dims what darkvision shows just as it dims a light."""
    lit, cap = _by_eyes(play, observer, cube), shade_over(play, cube)
    return lit if _RANK[lit.level] <= _RANK[cap] else Seeing(cap, lit.in_color)


def light_at(play: Play, cube: Cube) -> Level:
    """To ordinary eyes."""
    return min(_by_light(play, cube, 1).level, shade_over(play, cube), key=_RANK.__getitem__)


def best_of(looks: Iterable[Seeing]) -> Seeing:
    return max(looks, key=lambda seen: (_RANK[seen.level], seen.in_color), default=Seeing("dark"))


def seeing_space(play: Play, observer: int, creature: int) -> Seeing:
    """A creature shows as well as the best lit of its squares."""
    return best_of(seeing(play, observer, cube) for cube in cubes(play, creature))


def is_broad_daylight(play: Play) -> bool:
    return environment(play).light == "bright" and not _is_any_darkness(play)


def is_in_darkness(play: Play, creature: int) -> bool:
    """Whether it cannot see its own space."""
    return not is_broad_daylight(play) and seeing_space(play, creature, creature).level == "dark"


@plugin.answers(Sight, order=20)
def light_on_the_target(play: Play, sight: Sight) -> None:
    if is_broad_daylight(play) or "d20.total-concealment" in sight.hidden_by:
        return
    observer, target = sight.observer, sight.target
    best = seeing_space(play, observer, target)
    if best.level == "dark" or is_engulfed(play, observer):
        sight.hide(RULE, ambient=True)
        return
    if best.level == "shadowy":
        sight.blur(RULE, ambient=True)
    for rule in best.rules:
        sight.note(rule, observer, target)
    if "darkvision.sees-in-dark" in best.rules and play.has(target, Invisible) and not play.has(observer, SeeInvisible):
        sight.note("darkvision.reveals-nothing-more", observer, target)


def lit_cells(grid: Grid, lamp: Lamp, multiplier: int) -> frozenset[Cell]:
    """Every cell on the ground that a lamp keeps from being dark."""
    radius = min(max(lamp.source.bright, lamp.source.shadowy) * multiplier, grid.width + grid.height)
    x, y, _ = lamp.at
    across = range(max(x - radius, 0), min(x + lamp.side + radius, grid.width))
    down = range(max(y - radius, 0), min(y + lamp.side + radius, grid.height))
    return frozenset((i, j) for i in across for j in down if shine(grid, lamp, (i, j, 0), multiplier) != "dark")
